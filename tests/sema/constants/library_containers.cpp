// std::vector and std::string work in constant expressions, through std::allocator and std::construct_at.
// FLAGS: -std=c++20
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

constexpr int median() {
  std::vector<int> items;
  for (int item : {5, 1, 9, 3, 7}) items.push_back(item);
  std::sort(items.begin(), items.end());
  return items[items.size() / 2];
}

constexpr std::size_t position() {
  std::string text = "a text that is too long for the small buffer";
  text += '!';
  return text.find('!');
}

int main() {
  constexpr int middle = median();
  constexpr std::size_t end = position();
  printf("%d %zu\n", middle, end);
}
