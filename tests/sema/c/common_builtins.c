// GCC's built-in functions need no declaration.
#include <stdio.h>

int main(void) {
  int product;
  __builtin_prefetch(&product);
  int overflows = __builtin_mul_overflow(1 << 30, 5, &product);
  printf("%d %d %d %d\n", overflows, product, __builtin_ffs(8), __builtin_isnan(1.0));
}
