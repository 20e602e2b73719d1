// The destructor of a constexpr variable runs in the compiler, and not when the program ends.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"

struct Quiet {
  int value;
  constexpr ~Quiet() {
    if (!__builtin_is_constant_evaluated()) printf("destroyed %d\n", value);
  }
};
constexpr Quiet constant{1};

int main() { printf("%d\n", *&constant.value); }
