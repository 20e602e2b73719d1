// The library's types have <=>, and <compare> has function objects and orders for them.
// FLAGS: -std=c++20
#include <compare>
#include <cstdio>
#include <optional>
#include <string>
#include <tuple>

struct Person {
  std::string name;
  std::optional<int> age;
  auto operator<=>(const Person &) const = default;
};

int main() {
  printf("%d %d\n", Person{"Ada", 36} < Person{"Bo", 1}, Person{"Ada", {}} < Person{"Ada", 1});
  printf("%d\n", std::is_gt(std::tuple(1, 2.5) <=> std::tuple(1, 2.0)));
  printf("%d %d\n", std::compare_three_way()(1, 2) < 0, std::three_way_comparable<Person>);
  printf("%d %d\n", std::is_eq(std::weak_order(-0.0, 0.0)), std::is_lt(std::strong_order(1, 2)));
}
