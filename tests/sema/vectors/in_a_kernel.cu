// Vectors and complex numbers in a kernel: as its arguments, in memory of each space, and through calls.
#include <cstdio>

typedef float floats __attribute__((vector_size(16)));
typedef int int3v __attribute__((ext_vector_type(3)));

__constant__ floats offsets = {1, 2, 3, 4};
__managed__ floats results[64];
__managed__ _Complex double turned[64];

__device__ floats clamp(floats value) { return value > 10 ? 10 : value; }

__global__ void compute(floats scale, int3v steps, _Complex double turn) {
  __shared__ floats tile[64];
  int index = threadIdx.x;
  tile[index] = clamp(scale * float(index) + offsets);
  __syncthreads();
  steps.zx += index;
  results[index] = __builtin_shufflevector(tile[63 - index], tile[index], 0, 5, 2, 7) + float(steps.x * steps.z);
  results[index][index % 4] = -1;
  turned[index] = (index + turn) * turn / (1 + turn);
}

int main() {
  compute<<<1, 64>>>(floats{0.5, 1, 0, 2}, int3v{1, 2, 3}, {0, 1});
  cudaDeviceSynchronize();
  floats second = results[2];
  printf("%g %g %g %g\n", second[0], second[1], second[2], second[3]);
  printf("%g %g\n", __real__ turned[3], __imag__ turned[3]);
}
