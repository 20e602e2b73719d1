// Correct ways of waiting, and of not waiting.
__global__ void increment(int *p) { p[threadIdx.x]++; }

int main() {
  int *managed, *pinned, *device, pageable[8] = {};
  cudaStream_t streams[2];
  cudaMallocManaged(&managed, 64);
  cudaMallocHost(&pinned, 64);
  cudaMalloc(&device, 64);
  for (int i = 0; i < 16; i++) managed[i] = pinned[i] = i;

  // Each stream has its own half, and the default stream waits for both.
  for (int half = 0; half < 2; half++) {
    cudaStreamCreate(&streams[half]);
    cudaMemcpyAsync(device + 8 * half, pinned + 8 * half, 32, cudaMemcpyHostToDevice, streams[half]);
    increment<<<1, 8, 0, streams[half]>>>(device + 8 * half);
  }
  increment<<<1, 16>>>(device);
  cudaMemcpy(pinned, device, 64, cudaMemcpyDeviceToHost);
  managed[0] = pinned[15];

  // The host works on a part that the kernel leaves alone.
  increment<<<1, 8, 0, streams[0]>>>(managed);
  managed[8]++;
  while (cudaStreamQuery(streams[0]) != cudaSuccess) {}
  pageable[0] = managed[0];

  // Pageable memory is free to use as soon as the call returns.
  cudaMemcpyAsync(device, pageable, 32, cudaMemcpyHostToDevice, streams[1]);
  pageable[0] = 0;

  increment<<<1, 8, 0, streams[1]>>>(pinned);
  cudaFree(device);
  pinned[0] = 0;
  cudaDeviceReset();
}
