// Each kernel is one instruction on a GPU that has it.
#ifdef __HIP__
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
typedef __hip_bfloat162 bfloat162;
#else
#include <cuda_bf16.h>
#include <cuda_fp16.h>
typedef __nv_bfloat162 bfloat162;
#endif

#define KERNEL(name, T, result) \
  extern "C" __global__ void name(T *p) { p += threadIdx.x; const T a = p[0], b = p[64]; *p = result; }

KERNEL(add, half, a + b)
KERNEL(add2, half2, a + b)
KERNEL(multiply2, half2, __hmul2_rn(a, b))
KERNEL(fused2, half2, __hfma2(a, b, a))
KERNEL(most2, half2, __hmax2(a, b))
KERNEL(less, half, a < b ? a : half(0))
KERNEL(brain_add2, bfloat162, a + b)
#ifdef __HIP__
KERNEL(dot, int, amd_mixed_dot(__builtin_bit_cast(char4, a), __builtin_bit_cast(char4, b), a, false))
KERNEL(atomic2, half2, unsafeAtomicAdd(p + 128, a))
#else
KERNEL(dot, int, __dp4a(a, b, a))
KERNEL(atomic2, half2, atomicAdd(p + 128, a))
#endif
