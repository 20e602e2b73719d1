// The concepts of <concepts> classify types, and subsume each other.
// FLAGS: -std=c++20
#include <concepts>
#include <cstdio>

struct Base {};
struct Derived : Base { bool operator==(const Derived &) const { return true; } };
struct MoveOnly { MoveOnly(MoveOnly &&); MoveOnly &operator=(MoveOnly &&); };

int which(std::movable auto &) { return 1; }
int which(std::copyable auto &) { return 2; }
int which(std::regular auto &) { return 3; }

int main() {
  Base base;
  Derived derived;
  printf("%d %d\n", which(base), which(derived));
  printf("%d %d\n", std::movable<MoveOnly>, std::copyable<MoveOnly>);
  printf("%d %d\n", std::derived_from<Derived, Base>, std::convertible_to<Base, Derived>);
  printf("%d %d\n", std::signed_integral<char>, std::common_with<int, double>);
  printf("%d %d\n", std::predicate<bool (*)(int), long>, std::totally_ordered<Derived>);
}
