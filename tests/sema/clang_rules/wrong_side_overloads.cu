// Flags rule out the candidates of the other side, and put off the failures that may follow.
// FLAGS: -cc1 -triple nvptx64-nvidia-cuda -fcuda-is-device -fgpu-exclude-wrong-side-overloads -fgpu-defer-diag
#include "../clang_cuda.h"
char *pick(double);
__host__ __device__ int pick(int);
__host__ __device__ int picks() { return pick(1.0); }

__device__ void on_device();
void on_host();
void not_emitted() { on_device(); }
__device__ void emitted() { on_host(); }  // error: no matching function for call to 'on_host'
