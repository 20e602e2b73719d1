// Operands for which a GPU promises no result.
#include <functional>

__global__ void mean(int *out) {
  int count = threadIdx.x + MENDED;
  out[threadIdx.x] = 12 / count; // division-by-zero
  out[threadIdx.x] += std::modulus<int>()(12, count); // division-by-zero
}

__global__ void sum(int *out) {
  out[threadIdx.x] = __shfl_down_sync(0xffffffff, 1, 1, MENDED ? 32 : 64); // wide-shuffle
}

int main() {
  int *out;
  cudaMalloc(&out, 128);
  mean<<<1, 4>>>(out);
  sum<<<1, 32>>>(out);
  cudaFree(out);
}
