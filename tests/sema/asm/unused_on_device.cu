// A function with the host's assembly may be __host__ __device__ while no kernel needs it. An empty template runs anywhere.
#include <cstdio>

__host__ __device__ inline int twice(int value) {
  asm("addl %0, %0" : "+r"(value));
  return value;
}

__global__ void keep(int value) {
  asm volatile("" : "+r"(value) : : "memory");
  printf("%d\n", value);
}

int main() {
  keep<<<1, 1>>>(twice(21));
  cudaDeviceSynchronize();
}
