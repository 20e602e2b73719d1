// An execution space may stand between a lambda's captures and its template head.
// FLAGS: -std=c++20
// JUDGE: none
#include <stdio.h>
template <class F> __global__ void kernel(F f) { printf("%d\n", f(1)); }
int main() {
  int offset = 2;
  kernel<<<1, 1>>>([=] __device__ <class T>(T t) { return t + offset; });
  cudaDeviceSynchronize();
}
