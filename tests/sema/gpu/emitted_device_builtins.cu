// The host has no barriers and no thread's index.
// JUDGE: none
__host__ __device__ void a() { __syncthreads(); }  // error: reference to __device__ function '__syncthreads'
__host__ __device__ int b() { return threadIdx.x; }  // error: reference to __device__ variable 'threadIdx'
