// A kernel is a free function with fixed parameters and no result, and is a kernel in every declaration.
__global__ __device__ void a();  // error: attributes are not compatible
__global__ void b();
__device__ void b();  // error: __device__ function 'b' cannot overload __global__ function 'b'
__global__ int c();  // error: kernel function type 'int ()' must have void return type
struct Class { __global__ void d(); };  // error: must be a free function or static member function
