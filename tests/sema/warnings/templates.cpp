// A warning in a template comes from an instance, and is given once for all of them.
// JUDGE: clang
#include <stdio.h>

template <class T> int show(T value) {
  printf("%d\n", value);  // warning: expects 'int'
  if constexpr (sizeof(T) <= 4) return 1;
}  // warning: does not return a value

int use() { return show(1) + show(1.0) + show(1L); }
