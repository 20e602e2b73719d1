// What each side may call and name.
// DIAGNOSTICS:
int hostCount;
__device__ int deviceCount;
__constant__ float gain;
int onHost() { return 1; }
__device__ int onDevice() { return 2; }

__global__ void kernel(int *out, int n) {
  out[0] = onHost();
  out[1] = rand();
  out[2] = hostCount;
  gain = 2;
  __shared__ int cleared = 0;
  __shared__ float tile[n];
  throw 1;
}

int main() {
  deviceCount = 3;
  return onDevice() + threadIdx.x;
}
