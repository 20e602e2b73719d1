// As much of CUDA's headers as clang needs in order to judge the messages of a GPU case.

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))

struct dim3 {
  unsigned x, y, z;
  __host__ __device__ dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern const __device__ dim3 threadIdx, blockIdx, blockDim, gridDim;

// Which of these a launch calls depends on the version of CUDA that clang assumes.
extern "C" int cudaConfigureCall(dim3 grid, dim3 block, unsigned long shared = 0, void *stream = 0);
extern "C" int __cudaPushCallConfiguration(dim3 grid, dim3 block, unsigned long shared = 0, void *stream = 0);

extern "C" __device__ int printf(const char *, ...) __attribute__((format(printf, 1, 2)));
extern "C" int printf(const char *, ...) __attribute__((format(printf, 1, 2)));
