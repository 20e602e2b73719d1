// Each warning can be turned off, or into an error, by its name.
// JUDGE: clang
// FLAGS: -Wno-format -Werror=return-type -Wunused-variable
#include <stdio.h>

int use(int x) {
  printf("%s", x);
  int unused;  // warning: [-Wunused-variable]
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wparentheses"
  if (x = 1) return 1;
#pragma GCC diagnostic pop
  if (x = 2) return 2;  // warning: [-Wparentheses]
}  // error: [-Werror,-Wreturn-type]
