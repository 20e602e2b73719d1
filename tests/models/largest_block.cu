// Uses all the shared memory that the device offers. Then one block for each multiprocessor waits for the others.
#include <cstdio>

__device__ unsigned arrived;

__global__ void fill(int count, int *last) {
  extern __shared__ int cells[];
  for (int i = 0; i < count; i++) cells[i] = i;
  *last = cells[count - 1];
}

__global__ void meet() {
  atomicAdd(&arrived, 1);
  while (atomicAdd(&arrived, 0) < gridDim.x) {}
}

int main() {
  int bytes, multiprocessors, *last;
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0);
  cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, 0);
  cudaMallocManaged(&last, sizeof(int));

  fill<<<1, 1, bytes>>>(bytes / 4, last);
  printf("unasked: %s\n", cudaGetErrorName(cudaGetLastError()));
  printf("too much: %s\n", cudaGetErrorName(cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes + 1)));
  cudaFuncSetAttribute(fill, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes);
  fill<<<1, 1, bytes>>>(bytes / 4, last);
  meet<<<multiprocessors, 1>>>();
  cudaDeviceSynchronize();
  printf("%d KB\n", (*last + 1) * 4 >> 10);
  cudaFree(last);
}
