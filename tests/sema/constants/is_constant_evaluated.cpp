// Only what the language requires or tries as a constant counts as one, whatever an optimiser could fold.
// FLAGS: -std=c++20
#include "../test.h"

constexpr int mode() { return __builtin_is_constant_evaluated() ? 1 : 2; }

int global = mode();
int unknown = 10;
int mixed = mode() + unknown;

int main() {
  constexpr int required = mode();
  const int tried = mode();
  int plain = mode();
  char array[mode()];
  printf("%d %d %d %d %d %zu\n", global, mixed, required, tried, plain, sizeof array);
}
