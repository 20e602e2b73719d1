// What only the host has is refused in a function that the device needs.
// JUDGE: none
#include <typeinfo>
struct Base { __host__ __device__ virtual void f() {} };
struct Derived : Base {};
struct Wide { long parts[4]; };
__global__ void kernel() {}
__device__ void a(int n, ...) { __builtin_va_list v; __builtin_va_start(v, n); }  // error: reading variadic arguments
__host__ __device__ void *b(Base *base) { return dynamic_cast<Derived *>(base); }  // error: device code does not support
__host__ __device__ const void *c(Base *base) { return &typeid(*base); }  // error: device code does not support
__host__ __device__ void d() { throw 1; }  // error: device code does not support 'throw'
__device__ void e(int n) { int row[n]; }  // error: device code does not support variable-length arrays
__device__ void *f(int n) { return __builtin_alloca(n); }  // error: device code does not support alloca
__device__ double g(long double *n) { return *n + 1; }  // error: device code does not support 'long double'
__device__ void h(Wide *from, Wide *to) { __atomic_load(from, to, 0); }  // error: device code does not support atomic
__host__ __device__ void i() { kernel<<<1, 1>>>(); }  // error: device code does not support launching kernels
__device__ void j() { asm("exit;"); }  // error: inline assembly and PTX statements are not supported
__device__ void k(Wide wide) { printf("%d", wide); }  // error: cannot pass a class object to printf in device code
