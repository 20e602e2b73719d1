// An empty asm with operands, as benchmarks write to keep a value alive, leaves the value alone.
#include <stdio.h>

int main() {
  int value = 1;
  asm volatile("" : "+r"(value) : : "memory");
  printf("%d\n", value);
}
