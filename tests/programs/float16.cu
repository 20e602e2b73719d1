// half and bfloat16: every value survives a trip through float, and every rounding picks the right neighbour.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

// The gap between each two neighbouring finite values is probed at a quarter, a half and three quarters.
template <class T, class Raw> __host__ __device__ int mistakes(unsigned short infinity) {
  int count = 0;
  for (unsigned short bits = 0; bits + 1 < infinity; bits++) {
    const double low = float(T(Raw{bits})), gap = float(T(Raw{(unsigned short)(bits + 1)})) - low;
    count += !(gap > 0) + (Raw(T(low)).x != bits) + (Raw(T(-low)).x != (bits | 0x8000));
    count += (Raw(T(low + gap / 4)).x != bits) + (Raw(T(low + 3 * gap / 4)).x != bits + 1);
    count += Raw(T(low + gap / 2)).x != bits + bits % 2;
  }
  return count;
}

__global__ void total(half2 *sum, nv_bfloat16 *neighbour) {
  atomicAdd(sum, __floats2half2_rn(threadIdx.x, 0.5f));
  const nv_bfloat16 next = __shfl_down_sync(0xffffffff, nv_bfloat16(threadIdx.x), 1);
  if (threadIdx.x == 4) *neighbour = next;
}

int main() {
  printf("%d %d\n", mistakes<half, __half_raw>(0x7c00), mistakes<nv_bfloat16, __nv_bfloat16_raw>(0x7f80));
  printf("%04x %04x %04x %04x %04x %04x\n", __half_as_ushort(1), __half_as_ushort(65520.0f),
         __half_as_ushort(__float2half_rz(1e9f)), __half_as_ushort(__float2half_ru(1e-20f)),
         __half_as_ushort(__float2half_rd(-1.0001f)), __bfloat16_as_ushort(3.14159f));
  half x = 1.5;
  x *= x + half(1);
  printf("%g %g %d %d %g\n", float(x), float(hsqrt(x)), x > half(3), __hisnan(half(NAN)),
         float(__hfma(nv_bfloat16(7), nv_bfloat16(37), nv_bfloat16(-1e-30))));

  half2 *sum;
  nv_bfloat16 *neighbour;
  cudaMallocManaged(&sum, sizeof *sum);
  cudaMallocManaged(&neighbour, sizeof *neighbour);
  *sum = __float2half2_rn(0);
  total<<<1, 32>>>(sum, neighbour);
  cudaDeviceSynchronize();
  printf("%g %g %g\n", __low2float(*sum), __high2float(*sum), __bfloat162float(*neighbour));
}
