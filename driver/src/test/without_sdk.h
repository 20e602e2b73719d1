// What `chevronc test` gives clang in place of CUDA's or ROCm's headers: enough to define and launch a kernel.
#pragma clang system_header
#if defined(__CUDA__) || defined(__HIP__)

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __forceinline__ inline __attribute__((always_inline))

typedef __SIZE_TYPE__ size_t;

struct dim3 {
  unsigned x, y, z;
  __host__ __device__ constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

// Bodies are not compared, so these need only exist.
extern const __device__ dim3 threadIdx, blockIdx, blockDim, gridDim;

extern "C" {
#ifdef __HIP__
typedef struct ihipStream_t *hipStream_t;
__device__ void __syncthreads();
int __hipPushCallConfiguration(dim3 grid, dim3 block, size_t bytes = 0, hipStream_t stream = 0);
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, hipStream_t);
#else
typedef struct CUstream_st *cudaStream_t;
int __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t bytes = 0, cudaStream_t stream = 0);
int cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, cudaStream_t);
#endif
}
#endif
