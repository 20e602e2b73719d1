// A file that only declares a kernel refers to its stub and its handle, and the linker finds both.
//
// Run it with:  chevronc run main.hip kernels.hip
#include <stdio.h>

#include "kernels.h"

int main() {
  int *value;
  hipMallocManaged(&value, sizeof(int));
  *value = 41;
  increment<<<1, 1>>>(value);
  hipDeviceSynchronize();

  bool agree = (const void *)increment == address_of_increment();
  printf("%d, and the files %s on the address\n", *value, agree ? "agree" : "disagree");
  hipFree(value);
}
