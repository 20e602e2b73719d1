// clang refuses some declarations that nvcc takes.
// FLAGS: -cc1 -triple nvptx64-nvidia-cuda -fcuda-is-device -target-sdk-version=9.0
#include "../clang_cuda.h"
extern __shared__ float open_ended[];
extern __shared__ float sized[8];  // error: __shared__ variable 'sized' cannot be 'extern'

extern "C" __device__ void target() {}
__device__ void other_name() __attribute__((alias("target")));  // error: does not support .alias

__device__ void pinned() {
  register int known asm("r0");
  register int unknown asm("eax");  // error: unknown register name 'eax'
}
__global__ void next(__builtin_va_list list) { __builtin_va_arg(list, int); }  // error: does not support va_arg
__device__ void narrow(__bf16 &to, _Float16 from) { to = from; }  // error: '__bf16'
void cudaConfigureCall(int);  // error: must have scalar return type
