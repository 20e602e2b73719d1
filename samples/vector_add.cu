// A first launch: one thread adds each pair of elements.
#include <stdio.h>

__global__ void add(const float *a, const float *b, float *sum, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) sum[i] = a[i] + b[i];  // The last block has threads to spare.
}

int main() {
  const int count = 1000;
  float a[count], b[count], sum[count];
  for (int i = 0; i < count; i++) {
    a[i] = i;
    b[i] = 2 * i;
  }

  // A kernel works on the device's memory, so the inputs are copied there and the result is copied back.
  float *device_a, *device_b, *device_sum;
  cudaMalloc(&device_a, sizeof a);
  cudaMalloc(&device_b, sizeof b);
  cudaMalloc(&device_sum, sizeof sum);
  cudaMemcpy(device_a, a, sizeof a, cudaMemcpyHostToDevice);
  cudaMemcpy(device_b, b, sizeof b, cudaMemcpyHostToDevice);

  const int threads = 256, blocks = (count + threads - 1) / threads;
  add<<<blocks, threads>>>(device_a, device_b, device_sum, count);

  // A launch returns nothing. Its error, if any, must be asked for.
  cudaError_t error = cudaGetLastError();
  if (error != cudaSuccess) {
    printf("the launch failed: %s\n", cudaGetErrorString(error));
    return 1;
  }

  cudaMemcpy(sum, device_sum, sizeof sum, cudaMemcpyDeviceToHost);
  printf("%g + %g = %g\n", a[count - 1], b[count - 1], sum[count - 1]);

  cudaFree(device_a);
  cudaFree(device_b);
  cudaFree(device_sum);
}
