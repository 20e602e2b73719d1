// A call of a consteval function is evaluated while compiling, and one such function may call another freely.
// FLAGS: -std=c++20
#include "../test.h"

consteval int square(int value) { return value * value; }
consteval int fourth(int value) { return square(square(value)); }
consteval bool is_compiling() { return __builtin_is_constant_evaluated(); }

struct Checked {
  int length = 0;
  consteval Checked(const char *text) {
    while (text[length]) length++;
  }
};
int length(Checked checked, int extra = square(2)) { return checked.length + extra; }

int main() {
  SHOW(fourth(3));
  SHOW(is_compiling());
  SHOW(length("three"));
  SHOW([](int value) consteval { return square(value); }(5));
}
