// A function that is a template's argument is called directly, so it may use warp operations.
#include <stdio.h>
__device__ int sum(int v) { for (int d = 16; d; d /= 2) v += __shfl_xor_sync(~0u, v, d); return v; }
template <int (*F)(int)> __device__ int by_pointer(int v) { return F(v) + (*F)(v); }
template <int (&F)(int)> __device__ int by_reference(int v) { return F(v); }
template <auto F> __device__ int by_auto(int v) { return F(v); }
__global__ void kernel() {
  const int total = by_pointer<sum>(1) + by_reference<sum>(2) + by_auto<sum>(3);
  if (threadIdx.x == 0) printf("%d\n", total);
}
int main() { kernel<<<1, 32>>>(); return cudaDeviceSynchronize(); }
