// No code runs when the device starts or stops.
struct Built { __device__ Built() : n(threadIdx.x) {} int n; };
struct Cleaned { __device__ ~Cleaned() { n = 0; } int n; };
__device__ Built a;  // error: dynamic initialization is not supported for __device__, __constant__, __shared__
__shared__ Built b;  // error: initialization is not supported for __shared__ variables
__device__ Cleaned c;  // error: a variable in device memory cannot have a destructor that does anything
