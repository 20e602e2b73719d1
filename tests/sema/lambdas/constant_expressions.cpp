// A lambda is constexpr when it can be, and so is its conversion to a pointer.
#include "../test.h"

constexpr auto adder(int amount) {
  return [amount](auto value) { return value + amount; };
}
constexpr int (*square)(int) = [](auto value) { return value * value; };
constexpr int counted() {
  int count = 0;
  auto step = [&] { count += 2; };
  step();
  step();
  return count;
}

static_assert(adder(2)(3) == 5 && square(4) == 16 && counted() == 4);

int main() { SHOW(sizeof(char[adder(1)(square(2))])); }
