// Reads of memory that nothing has written.
__global__ void sum(int *total, const int *in) {
  int value = in[threadIdx.x]; // uninitialized-read
  atomicAdd(total, value); // uninitialized-read
}

// What an earlier block left in shared memory does not count.
__global__ void stale(int *out) {
  __shared__ int cell;
  if (MENDED || blockIdx.x == 0) cell = 1;
  out[blockIdx.x] = cell; // uninitialized-read
}

int main() {
  int *total, *in, *copy;
  cudaMalloc(&total, 4);
  cudaMalloc(&in, 32);
  cudaMalloc(&copy, 32);
  if (MENDED) cudaMemset(total, 0, 4);
  cudaMemset(in, 0, MENDED ? 32 : 16);
  cudaMemcpy(copy, in, 32, cudaMemcpyDeviceToDevice);
  sum<<<1, 8>>>(total, copy);
  stale<<<2, 1>>>(in);
  int fetched[4];
  cudaMemcpy(fetched, in + 4, 16, cudaMemcpyDeviceToHost); // uninitialized-read
  cudaFree(total);
  cudaFree(in);
  cudaFree(copy);
}
