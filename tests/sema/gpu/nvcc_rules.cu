// As under nvcc, a kernel has a fixed number of parameters, and a thread's index means nothing on the host.
// JUDGE: none
__global__ void a(int, ...);  // error: a kernel cannot be variadic
int b() { return threadIdx.x; }  // error: reference to __device__ variable 'threadIdx' in __host__ function
