// The ways in which programs name, build and move 16-bit floats and vectors. nvcc compiles it too.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <stdio.h>

#include <type_traits>

static_assert(std::is_trivially_copyable<half>::value && sizeof(half2) == 4 && alignof(nv_bfloat162) == 4, "");
static_assert(std::is_same<nv_half, __half>::value && std::is_same<__nv_half2_raw, __half2_raw>::value, "");
static_assert(!std::is_convertible<half, nv_bfloat16>::value && std::is_constructible<half, nv_bfloat16>::value, "");
static_assert(alignof(double4_32a) == 32 && alignof(ulonglong4_16a) == 16 && sizeof(long4_32a) == 32, "");

constexpr half two = __half_raw{0x4000};
__constant__ half table[2];

struct Boxed {
  float value;
  __device__ operator float() const { return value; }
};
enum { three = 3 };

template <class T, class Pair, class Raw> __device__ void forms(T *memory, Pair *total) {
  __shared__ T shared[32];
  volatile T *lanes = shared;
  lanes[threadIdx.x] = T(threadIdx.x);
  __syncwarp();
  const T next = lanes[(threadIdx.x + 1) % 32];

  T x = three, y;
  y = Boxed{0.5f};
  x += y;
  const Pair pair = __shfl_xor_sync(~0u, Pair(next, x), 1);
  const T down = __shfl_down_sync(~0u, next, 2), up = __shfl_up_sync(~0u, next, 1u, 16);
  atomicAdd(total, Pair(y, T(1)));
  atomicAdd(memory, T(2));
  __syncwarp();
  if (threadIdx.x != 4) return;

  __stcg(memory + 1, __ldcv(memory));
  const Pair sum = __ldcg(total);
  printf("%g %g %g %g %g ", float(pair.x), double(pair.y), float(down), float(up), float(__ldca(memory + 1)));
  printf("%g %g %04x %d %d\n", float(sum.x), float(sum.y), Raw(x).x, x ? 1 : 0, !T(-0.0));
}

__global__ void kernel(half2 *halves, nv_bfloat162 *bfloats, half one) {
  forms<half, half2, __half_raw>(&halves[0].x, halves + 1);
  forms<nv_bfloat16, nv_bfloat162, __nv_bfloat16_raw>(&bfloats[0].x, bfloats + 1);
  if (threadIdx.x == 4) printf("%g %g\n", float(one + table[1]), make_double4_32a(1, 2, 3, 4).w);
}

int main() {
  half2 *halves;
  nv_bfloat162 *bfloats;
  cudaMalloc(&halves, 8), cudaMemset(halves, 0, 8);
  cudaMalloc(&bfloats, 8), cudaMemset(bfloats, 0, 8);
  cudaMemcpyToSymbol(table, &two, 2, 2);
  kernel<<<1, 32>>>(halves, bfloats, CUDART_ONE_FP16);
  cudaDeviceSynchronize();
  printf("%g %g %g %g\n", float(CUDART_INF_FP16), float(CUDART_MAX_NORMAL_FP16), float(CUDART_MIN_DENORM_BF16),
         float(CUDART_NEG_ZERO_BF16));
  cudaFree(halves), cudaFree(bfloats);
}
