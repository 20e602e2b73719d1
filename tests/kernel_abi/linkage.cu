// Every way to declare a kernel that changes its name or linkage.
#include "runtime.h"

__global__ void plain(int *) {}
extern "C" __global__ void unmangled(int *) {}
static __global__ void local(int *) {}
static __global__ void local_and_unused(int *) {}
__attribute__((visibility("hidden"))) __global__ void concealed(int *) {}
__global__ void elsewhere(int *);
__global__ void declared_and_unused(int *);
__global__ void defined_later(int *);

namespace outer::inner {
__global__ void nested(int *) {}
extern "C" __global__ void unmangled(int *);
} // namespace outer::inner

namespace {
__global__ void unnamed(int *) {}
} // namespace

struct Filter {
  static __global__ void in_class(int *) {}
};

template <class T, int Size = 4> __global__ void generic(T *) {}
template <> __global__ void generic<int, 1>(int *) {}
template __global__ void generic<int, 2>(int *);
extern template __global__ void generic<int, 3>(int *);
template <class T> static __global__ void local_generic(T *) {}

void (*kernels[])(int *) = {
    local,           concealed,       elsewhere,    defined_later,      outer::inner::unmangled, unnamed,
    Filter::in_class, generic<int, 3>, generic<int>, local_generic<int>,
};

__global__ void defined_later(int *) {}
