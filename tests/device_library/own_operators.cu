// A program that turns the operators and conversions off can write its own, as PyTorch does. nvcc compiles it too.
#define __CUDA_NO_HALF_OPERATORS__
#define __CUDA_NO_HALF2_OPERATORS__
#define __CUDA_NO_HALF_CONVERSIONS__
#define __CUDA_NO_BFLOAT16_OPERATORS__
#define __CUDA_NO_BFLOAT162_OPERATORS__
#define __CUDA_NO_BFLOAT16_CONVERSIONS__
#define CUDA_NO_HALF
#define CUDA_NO_BFLOAT16
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

struct half {};
struct nv_bfloat16 {};

template <class T>
constexpr bool converts = std::is_constructible<T, float>::value || std::is_constructible<int, T>::value;
static_assert(!converts<__half> && !converts<__nv_bfloat16>, "");

#define OWN(T, subtract) __device__ T operator-(const T &a, const T &b) { return subtract(a, b); }
OWN(__half, __hsub) OWN(__half2, __hsub2) OWN(__nv_bfloat16, __hsub) OWN(__nv_bfloat162, __hsub2)

template <class Pair> __global__ void kernel(Pair *p) {
  p[0] = __hcmadd(p[1] - p[2], h2exp(p[3]), __hgeu2(p[4], __shfl_sync(~0u, p[5], 0)));
  atomicAdd(&p->x, __hfma_relu(p[1].x - p[1].y, __hdiv(p[2].x, p[2].y), __hadd_sat(p[3].x, p[3].y)));
}
template __global__ void kernel(__half2 *);
template __global__ void kernel(__nv_bfloat162 *);
