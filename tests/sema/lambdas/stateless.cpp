// A lambda with no capture can be default-constructed and assigned, and may stand in an unevaluated operand.
// FLAGS: -std=c++20
#include "../test.h"

using Less = decltype([](int left, int right) { return left < right; });
template <auto Function> int apply(int value) { return Function(value); }

int main() {
  Less less;
  less = Less();
  SHOW(less(1, 2));
  SHOW(same<decltype([] {}), decltype([] {})>);
  SHOW(apply<[](int value) { return 2 * value; }>(4));
  auto captures = [less] { return less(1, 2); };
  SHOW(__is_constructible(decltype(captures)));
}
