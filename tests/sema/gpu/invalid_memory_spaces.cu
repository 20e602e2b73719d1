// Each memory space holds only certain kinds of variable.
__device__ void a() { __shared__ int n = 1; }  // error: initialization is not supported for __shared__ variables
void b() { __shared__ int n; }  // error: __shared__ local variables not allowed in __host__ functions
__device__ void c(int n) { __shared__ int row[n]; }  // error: the size of a __shared__ array must be a constant
__device__ void d() { __constant__ int n; }  // error: __constant__, __device__, and __managed__ are not allowed on
__shared__ __constant__ int e;  // error: __constant__ and __shared__ attributes are not compatible
