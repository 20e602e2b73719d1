// CUDA's own functions have overloads for `float`, and C's suffixed names are in `std`.
// JUDGE: none
#include <cmath>
#include <stdio.h>
__global__ void kernel(float x) {
  float sine, cosine;
  sincos(x, &sine, &cosine);
  static_assert(sizeof(exp10(x)) == 4 && sizeof(rsqrt(x)) == 4 && sizeof(exp10(2)) == 8, "");
  printf("%g %g %g\n", sine, std::sqrtf(4 * x * x), std::fabsf(-std::expf(0)));
}
int main() {
  kernel<<<1, 1>>>(2.5f);
  cudaDeviceSynchronize();
  printf("%Lg\n", std::sqrtl(9));
}
