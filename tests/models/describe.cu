// Prints what a kernel was compiled for, and then what the host hears of the device.
#include <cstdio>

__global__ void look(int *seen) {
#ifdef __CUDA_ARCH__
  seen[0] = __CUDA_ARCH__;
#endif
  seen[1] = warpSize;
}

int main() {
  int *seen;
  cudaMallocManaged(&seen, 2 * sizeof(int));
  look<<<1, 1>>>(seen);
  cudaDeviceSynchronize();
  cudaFuncAttributes kernel;
  cudaFuncGetAttributes(&kernel, look);
  printf("code %d, PTX %d, %d lanes; ", seen[0], kernel.ptxVersion, seen[1]);

  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  printf("device %d.%d, %zu KB, %d lanes\n", device.major, device.minor, device.sharedMemPerBlockOptin >> 10, device.warpSize);
  cudaFree(seen);
}
