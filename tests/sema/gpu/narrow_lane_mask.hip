// In HIP a mask of lanes has 64 bits.
// JUDGE: none
__device__ int whole(int x) { return __shfl_sync(~0ull, x, 0) + __any_sync(__activemask(), x); }
__device__ int half_of_it(int x) { return __shfl_sync(0xffffffff, x, 0); }  // error: a mask of lanes has 64 bits
