// In a default member initialiser, `__builtin_LINE` is the line of the list or the constructor that uses it.
// JUDGE: clang
#include "../test.h"
struct Listed { int line = __builtin_LINE(); };
struct Constructed {
  int line = __builtin_LINE();
  Constructed() {}
};
int main() { printf("%d %d\n", Listed{}.line, Constructed().line); }
