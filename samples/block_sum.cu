// The threads of a block work together through shared memory, and meet at barriers.
#include <stdio.h>

const int threads = 128;

__global__ void sum(const int *values, int *total) {
  __shared__ int partial[threads];  // One array for each block.
  partial[threadIdx.x] = values[blockIdx.x * threads + threadIdx.x];

  // Each round folds the upper half onto the lower.
  for (int half = threads / 2; half > 0; half /= 2) {
    __syncthreads();  // No thread reads until all have written.
    if (threadIdx.x < half) partial[threadIdx.x] += partial[threadIdx.x + half];
  }

  // Blocks run in any order, so they add to the total atomically.
  if (threadIdx.x == 0) atomicAdd(total, partial[0]);
}

int main() {
  const int blocks = 8, count = blocks * threads;

  // Both the host and the device can use managed memory.
  int *values, *total;
  cudaMallocManaged(&values, count * sizeof(int));
  cudaMallocManaged(&total, sizeof(int));
  for (int i = 0; i < count; i++) values[i] = i + 1;
  *total = 0;

  sum<<<blocks, threads>>>(values, total);
  cudaDeviceSynchronize();
  printf("1 + 2 + ... + %d = %d\n", count, *total);

  cudaFree(values);
  cudaFree(total);
}
