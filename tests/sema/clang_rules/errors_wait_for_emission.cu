// A mistake in a function for both sides counts only if this side emits the function.
// FLAGS: -cc1 -triple nvptx64-nvidia-cuda -fcuda-is-device -fcxx-exceptions
#include "../clang_cuda.h"
int on_host();
int host_counter;
inline __host__ __device__ void unused() { throw on_host() + host_counter; }
inline __host__ __device__ void throws() { throw 1; }  // error: cannot use 'throw' in __host__ __device__ function
inline __host__ __device__ int calls() { return on_host(); }  // error: reference to __host__ function 'on_host'
inline __host__ __device__ int reads() { return host_counter; }  // error: reference to __host__ variable
inline __host__ __device__ int middle() { return calls() + reads(); }
__global__ void kernel() { throws(), middle(); }

template <class Work> __global__ void apply(Work work) { work(); }
void launch(int total) {
  [&] { total++; }();
  apply<<<1, 1>>>([&] { total++; });  // error: capture host variable 'total' by reference
}
