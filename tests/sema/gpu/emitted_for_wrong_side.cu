// A `__host__ __device__` function may use only what each side that needs it has.
int on_host();
int host_count;
__host__ __device__ int a() { return on_host(); }  // error: reference to __host__ function 'on_host' in __host__
__host__ __device__ int b() { return host_count; }  // error: reference to __host__ variable 'host_count' in __host__
