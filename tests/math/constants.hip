// checks.h compares each of our constants with the expression in NVIDIA's header.
#include <hip/hip_math_constants.h>
#include <math_constants.h>

__device__ int equal_count;

template <class T> __device__ void compare(const char *name, T cuda, T hip, T expected) {
  auto bits = [](T value) { return __double_as_longlong(value); };
  if (bits(cuda) == bits(expected) && bits(hip) == bits(expected)) equal_count++;
  else printf("%s is %a, not %a\n", name, (double)cuda, (double)expected);
}

__global__ void compare_all() {
#include "checks.h"
  printf("%d are equal\n", equal_count);
}

int main() {
  compare_all<<<1, 1>>>();
  return hipDeviceSynchronize();
}
