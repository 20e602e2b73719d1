// The library's containers, strings and algorithms work together in constant expressions.
// libstdc++ 12.2 misuses the union in its string, which g++ and clang both refuse, so run time is the judge.
// JUDGE: none
// FLAGS: -std=c++20
#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <string>
#include <vector>
#include "../test.h"

constexpr std::array<char, 64> joined() {
  std::vector<std::string> words{"pear", "a string that is too long to be short", "fig"};
  words.insert(words.begin() + 1, "apple");
  words.emplace_back(3, 'z');
  std::sort(words.begin(), words.end());
  words.erase(words.begin() + 2);
  std::string text = std::accumulate(words.begin(), words.end(), std::string(), [](auto all, auto &word) { return all + word + ","; });
  text.replace(text.find("too"), 3, "so");
  text.insert(0, "> ");
  std::array<char, 64> result{};
  std::ranges::copy(text, result.begin());
  return result;
}
constexpr int nested() {
  std::optional<std::string> maybe;
  maybe = "abc";
  std::vector<bool> flags(70, true);
  flags[3] = false;
  std::vector<std::vector<int>> rows(2, std::vector{4, 5});
  rows.resize(5);
  return rows[1][1] + 10 * maybe->size() + 100 * std::count(flags.begin(), flags.end(), true);
}

int main() {
  constexpr auto text = joined();
  constexpr int sum = nested();
  printf("%s %d\n", text.data(), sum);
  printf("%s %d\n", joined().data(), nested());
}
