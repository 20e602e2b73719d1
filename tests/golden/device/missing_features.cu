// What the device lacks is an error at its line.
// DIAGNOSTICS: -emit-cir --cuda-device-only --offload-arch=sm_90
struct Empty {
  __device__ Empty() {}
};
__device__ Empty allowed;

__device__ int seed();
__device__ int state = seed();

__device__ double precise(double x) { return x * 3.0L; }
__device__ int sum(int count, ...) { __builtin_va_list rest; __builtin_va_start(rest, count); return count; }

__global__ void scratch(int length) {
  int values[length];
}

struct Quiet {
  __device__ ~Quiet() {}
};
struct Counted {
  int *count;
  __device__ ~Counted() { --*count; }
};
__device__ Quiet quiet[2];
__device__ Counted counted;
