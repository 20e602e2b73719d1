// A program may define what the bundled headers also have, and may name its macros as it likes.
#include <stdio.h>

#define T 3
#define value 4
#define size 5
#include <cmath>
#include <cuda_runtime.h>

double sqrt(double);

int min(int, int) { return 100; }
__host__ __device__ inline float rsqrtf(float) { return 200; }
template <class Number> __host__ __device__ Number max(Number a, Number b) { return a < b ? b : a; }
__host__ __device__ float3 make_float3(float all) { return make_float3(all, all, all); }
__host__ __device__ float3 operator+(float3 a, float3 b) { return make_float3(a.x + b.x, a.y + b.y, a.z + b.z); }

#if __CUDA_ARCH__ < 600
__device__ double atomicAdd(double *address, double amount) { return *address += amount; }
#endif

__device__ float atomicMax(float *, float) { return 300; }
__device__ double __shfl_down(double, unsigned, int = 32) { return 400; }
__device__ float4 __shfl_down(float4 lanes, unsigned, unsigned = 32) { return lanes; }

__global__ void report(double *total, float *peak) {
  const int warpSize = 7;
  atomicAdd(total, __shfl_down(make_float4(2, 0, 0, 0), 16).x);
  printf("device %d %g %g %g %g %d\n", min(1, 2), rsqrtf(4), *total, atomicMax(peak, 1), __shfl_down(1.0, 1u), warpSize);
}

int main() {
  printf("host %d %g %d %g %g\n", min(1, 2), rsqrtf(4), max(T, value), (make_float3(1) + make_float3(2)).z, sqrt(size + 4.0));
  double *total;
  cudaMallocManaged(&total, 2 * sizeof(double));
  *total = 1;
  report<<<1, 1>>>(total, (float *)(total + 1));
  return cudaDeviceSynchronize();
}
