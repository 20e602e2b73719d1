// The least that our tests need of the headers.
#define NULL 0
typedef unsigned long size_t;
#ifdef __cplusplus
#define C_LINKAGE extern "C"
#else
#define C_LINKAGE
#endif

#if defined(__CUDA__) || defined(__HIP__)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
struct dim3 {
    unsigned x, y, z;
    constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern __device__ const dim3 threadIdx, blockIdx, blockDim, gridDim;
C_LINKAGE {
int __cudaPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
int __hipPushCallConfiguration(dim3, dim3, size_t = 0, void * = 0);
int cudaLaunchKernel(const void *, dim3, dim3, void **, size_t, void *);
int hipLaunchKernel(const void *, dim3, dim3, void **, size_t, void *);
int cudaDeviceSynchronize(), hipDeviceSynchronize();
__device__ void __syncthreads();
__device__ int printf(const char *, ...);
}
#endif
C_LINKAGE int printf(const char *, ...);
C_LINKAGE int puts(const char *);
