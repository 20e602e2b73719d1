// A __host__ __device__ function may mention what one side lacks, until that side needs the function.
// DIAGNOSTICS host: -emit-cir
// DIAGNOSTICS device: -emit-cir --cuda-device-only --offload-arch=sm_90
int read_sensor();
int calibration;
__device__ int read_register();

inline __host__ __device__ int never_needed() { return read_sensor() + read_register(); }

inline __host__ __device__ int sample() { return read_sensor() + calibration; }
inline __host__ __device__ int average() { return sample() / 2; }
__global__ void measure(int *out) { *out = average(); }

inline __host__ __device__ unsigned lane() { return threadIdx.x + read_register(); }
unsigned host_lane() { return lane(); }
