// As under nvcc, the device has no type information, and cannot change constant memory.
// JUDGE: none
struct Base { virtual __device__ void f(); };
struct Derived : Base {};
__constant__ int limit;
__device__ Derived *a(Base *base) { return dynamic_cast<Derived *>(base); }  // error: cannot use 'dynamic_cast'
__device__ void b() { limit = 1; }  // error: device code cannot write to __constant__ variable 'limit'
