// HIP's vectors have constructors and arithmetic, and the layouts that ROCm gives them.
#include <hip/hip_runtime.h>
#include <stdio.h>

static_assert(sizeof(char3) == 3 && sizeof(float3) == 12 && alignof(float3) == 4, "");
static_assert(alignof(short2) == 4 && alignof(float4) == 16 && alignof(double4) == 32, "");

__global__ void blend(float4 *out, float4 colour, uchar4 weights) {
  __shared__ float4 tile[2];
  tile[hipThreadIdx_x] = 2 * colour + float4(weights.x, weights.y, weights.z, weights.w) * hipThreadIdx_x;
  __syncthreads();
  out[hipThreadIdx_x] = -tile[1 - hipThreadIdx_x] / 2;
}

int main() {
  int2 point = {3, 4};
  point += make_int2(1, 2);
  point *= 10;
  printf("%d %d %d %d\n", point.x, point.y, point == int2(40, 60), 100 - point != int2(60));

  float4 *out;
  hipMallocManaged(&out, 2 * sizeof(float4));
  hipLaunchKernelGGL(blend, 1, 2, 0, 0, out, make_float4(1, 2, 3, 4), make_uchar4(10, 20, 30, 250));
  hipDeviceSynchronize();
  for (int i = 0; i < 2; i++) printf("%g %g %g %g\n", out[i].x, out[i].y, out[i].z, out[i].w);
}
