// Just enough of CUDA's and HIP's runtime for `-cc1`, so that clang can compile the same cases with no SDK.
#pragma once

#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __shared__ __attribute__((shared))
#define __constant__ __attribute__((constant))
#define __managed__ __attribute__((managed))
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))

#ifdef __HIP__
#define RUNTIME(prefix, name) prefix##hip##name
#else
#define RUNTIME(prefix, name) prefix##cuda##name
#endif

typedef __SIZE_TYPE__ size_t;
struct Stream;

struct dim3 {
  unsigned x, y, z;
  __host__ __device__ dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};

extern "C" {
int RUNTIME(__, PushCallConfiguration)(dim3 grid, dim3 block, size_t bytes = 0, Stream *stream = nullptr);
int RUNTIME(, ConfigureCall)(dim3 grid, dim3 block, size_t bytes = 0, Stream *stream = nullptr);
int RUNTIME(, LaunchKernel)(const void *, dim3, dim3, void **, size_t, Stream *);
int cudaLaunchKernel_ptsz(const void *, dim3, dim3, void **, size_t, Stream *);
int hipLaunchKernel_spt(const void *, dim3, dim3, void **, size_t, Stream *);
}
