// The same for HIP, where the width of a warp is a constant that both sides use.
#include <hip/hip_runtime.h>
#include <cstdio>

constexpr int lanes = __AMDGCN_WAVEFRONT_SIZE;

__global__ void count(int *total) {
  int sum = 1;
  for (int distance = lanes / 2; distance > 0; distance /= 2) sum += __shfl_down(sum, distance);
  if (threadIdx.x == 0) *total = sum;
}

int main() {
  int *total;
  hipMallocManaged(&total, sizeof(int));
  count<<<1, lanes>>>(total);
  hipDeviceSynchronize();
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  printf("%s %d.%d, %zu KB, lanes %d %d %d\n", device.gcnArchName, device.major, device.minor, device.sharedMemPerBlock >> 10,
         lanes, *total, device.warpSize);
  hipFree(total);
}
