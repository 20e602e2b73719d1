// In HIP a mask of lanes has 64 bits, unless the function is the program's own.
// JUDGE: none
struct Pair { __device__ Pair(int); };
__device__ Pair __shfl_sync(unsigned long long mask, Pair value, int lane);
template <class T> __device__ T __shfl_down_sync(unsigned mask, T value, unsigned distance, int width = 32) { return value; }
__device__ int whole(int x) { return __shfl_sync(~0ull, x, 0) + __any_sync(__activemask(), x) + __shfl_down_sync(~0u, x, 1); }
__device__ int half_of_it(int x) { return __shfl_sync(0xffffffff, x, 0); }  // error: a mask of lanes has 64 bits
