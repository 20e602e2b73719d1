// Flags and a pragma change where a function with no marker runs.
// FLAGS: -cc1 -triple nvptx64-nvidia-cuda -fcuda-is-device -foffload-implicit-host-device-templates -fno-cuda-host-device-constexpr
#include "../clang_cuda.h"
template <class T> T same(T value) { return value; }
constexpr int constant() { return 1; }
#pragma clang force_cuda_host_device begin
int forced() { return 2; }
#pragma clang force_cuda_host_device end
int plain();
__device__ int a() { return same(1) + forced() + [] { return 3; }(); }
__device__ int b() { return constant(); }  // error: no matching function for call to 'constant'
__device__ int c() { return plain(); }  // error: no matching function for call to 'plain'
