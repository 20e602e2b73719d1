// Everything that a kernel may ask of its target, beyond arithmetic.
#include <assert.h>
#include <math.h>
#include <stdio.h>

struct Node {
  Node *next;
  float weight;
};

__device__ unsigned tickets;
__managed__ float total;
__constant__ float scale = 2;

struct Counter {
  __device__ virtual ~Counter() {}
  __device__ virtual void count() { atomicInc(&tickets, 9); }
};

__device__ float halve(float x) { return x / 2; }
__device__ float square(float x) { return x * x; }

__global__ void serve(Node first, bool squares) {
  extern __shared__ float values[];
  float (*const shapes[])(float) = {halve, square};
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
  assert(first.next == nullptr);

  values[thread] = shapes[squares](thread) * scale * first.weight;
  __syncthreads();
  float sum = values[63 - thread];
  for (int distance = 16; distance > 0; distance /= 2) sum += __shfl_down_sync(~0u, sum, distance, 32);
  if (thread % 32 == 0) atomicAdd(&total, sum);
  Counter *counter = new Counter;
  counter->count();
  delete counter;

  int exponent;
  const int odd = __syncthreads_count(thread & 1);
  const float fraction = frexpf(expf(first.weight), &exponent);
  if (thread == 0) printf("%s: %d odd, e is %.3f * 2^%d, %x\n", squares ? "squares" : "halves", odd, fraction, exponent, __brev(6));
}

int main() {
  unsigned count;
  for (int squares = 0; squares < 2; squares++) {
    total = 0;
    serve<<<1, dim3(8, 8), 64 * sizeof(float)>>>(Node{nullptr, 1}, squares);
    cudaDeviceSynchronize();
    cudaMemcpyFromSymbol(&count, tickets, sizeof count);
    printf("total %.0f, ticket %u\n", total, count);
  }
}
