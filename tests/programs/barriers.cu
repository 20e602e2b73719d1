// What a thread must keep while it waits: scalars, arrays, addresses, arguments, and values in mid-expression.
#include <stdio.h>

struct Weights {
  int of[9];
};

__managed__ int results[8];

__device__ int thread_number() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

// Not a kernel, and without a barrier: its variable has one place for all kernels.
__device__ __noinline__ int *scratch() {
  __shared__ int cells[64];
  return cells;
}

__device__ int from_neighbour(int value) {
  int count = blockDim.x * blockDim.y * blockDim.z;
  scratch()[thread_number()] = value;
  __syncthreads();
  int taken = scratch()[(thread_number() + 1) % count];
  __syncthreads();
  return taken;
}

// It changes its own copy of the argument.
__device__ Weights rotated(Weights weights) {
  for (int i = 0; i < 9; i++)
    weights.of[i] = from_neighbour(weights.of[i]);
  return weights;
}

__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); }

__global__ void keep(Weights weights) {
  __shared__ double own[3];
  int t = thread_number();
  int history[4], *cursor = history;
  for (int i = 0; i < 9; i++)
    weights.of[i] += t;
  Weights moved = rotated(weights);
  if (t < 3)
    own[t] = t + 0.5;
  int sometimes = t;
  for (int trip = 0; trip < 4; trip++) {
    *cursor++ = t * 3 + from_neighbour(t * trip) * (trip % 2 ? from_neighbour(t) : 2);
    if (trip == t % 4)
      sometimes += 100;
  }
  atomicAdd(&results[0], (moved.of[8] - weights.of[8]) * t);
  atomicAdd(&results[1], (history[1] + history[2] * 7 + history[3]) * (t + 1));
  atomicAdd(&results[2], sometimes + factorial(t % 5) + (int)(own[t % 3] * 2));
}

__global__ void combine(int staying) {
  if (threadIdx.x >= staying)
    return;
  int count = __syncthreads_count(threadIdx.x % 3 == 0);
  int all = __syncthreads_and(threadIdx.x < staying), any = __syncthreads_or(threadIdx.x == staying);
  if (threadIdx.x == 1)
    results[3] = count * 100 + (all != 0) * 10 + (any != 0);
}

int main() {
  keep<<<dim3(2, 1, 2), dim3(5, 3, 4)>>>(Weights{{1, 2, 3, 4, 5, 6, 7, 8, 9}});
  combine<<<1, 100>>>(70);
  cudaDeviceSynchronize();
  printf("%d %d %d %d\n", results[0], results[1], results[2], results[3]);
}
