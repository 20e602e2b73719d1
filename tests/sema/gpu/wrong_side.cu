// Code of one side cannot use the functions and variables of the other.
int on_host();
int host_count;
__device__ int a() { return on_host(); }  // error: reference to __host__ function 'on_host' in __device__ function
__device__ int b() { return host_count; }  // error: reference to __host__ variable 'host_count' in __device__
__device__ void d() { throw 1; }  // error: cannot use 'throw' in __device__ function
