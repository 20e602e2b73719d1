// It is true only where the language requires a constant, and never because the compiler happens to fold.
#include <stdio.h>

constexpr int which() { return __builtin_is_constant_evaluated() ? 1 : 2; }
template <int N> int argument() { return N; }

int global = which();
int unknown = 0;
int dynamic = which() + unknown;

int main() {
  constexpr int required = which();
  const int usable = which();
  const double only_folded = which();
  int plain = which();
  int table[] = {which(), which()};
  static int local_static = which();
  char bound[which()];
  static_assert(which() == 1, "");
  printf("%d %d %d %d %d %g\n", global, dynamic, required, usable, *&usable + unknown, only_folded);
  printf("%d %d %d %zu %d %d\n", plain, table[1], local_static, sizeof bound, argument<which()>(), which());
}
