// CUDA has no handles: on the host a kernel's address is its stub's, so a launch through a pointer simply calls it.
//
// Compare the two dialects with:  chevronc -emit-cir indirect_launch.cu  and  chevronc -emit-cir kernel_table.hip
#include <stdio.h>

__global__ void halve(int *value) { *value /= 2; }
__global__ void triple_plus_one(int *value) { *value = 3 * *value + 1; }

using Kernel = void (*)(int *);

Kernel next_step(int value) { return value % 2 == 0 ? halve : triple_plus_one; }

int main() {
  int *value;
  cudaMallocManaged(&value, sizeof(int));
  *value = 6;

  printf("%d", *value);
  while (*value != 1) {
    Kernel kernel = next_step(*value);
    kernel<<<1, 1>>>(value);
    cudaDeviceSynchronize();
    printf(" -> %d", *value);
  }
  printf("\n");
  cudaFree(value);
}
