// On the host a kernel has two names: its stub's, and its own, which HIP gives to the handle.

#define __global__ __attribute__((global))
#define __device__ __attribute__((device))

struct dim3 {
  unsigned x, y, z;
};
typedef struct ihipStream_t *hipStream_t;
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, hipStream_t);

__global__ void plain(float *__restrict, int) {}
extern "C" __global__ void in_c() {}
static __global__ void internal() {}
__global__ void declared(int);

namespace space {
struct Point {};
__global__ void scoped(Point, Point *) {}
__device__ int table[4];
} // namespace space

namespace {
__global__ void hidden() {}
} // namespace

struct Class {
  static __global__ void member() {}
};

template <class T, int N> __global__ void generic(T *, const T *) {}
template __global__ void generic<char, 1>(char *, const char *);
template <> __global__ void generic<long, 2>(long *, const long *) {}

template <void (*Kernel)()> void *address_of() { return (void *)Kernel; }

void use(void **kernels) {
  kernels[0] = (void *)internal, kernels[1] = (void *)declared, kernels[2] = (void *)hidden;
  kernels[3] = (void *)generic<int, 3>, kernels[4] = address_of<Class::member>();
}
