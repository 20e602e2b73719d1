// Races between the threads of one block.
__global__ void read_after_write(int *out) {
  __shared__ int cells[64];
  cells[threadIdx.x] = threadIdx.x;
  if (MENDED) __syncthreads();
  if (threadIdx.x >= 32) out[threadIdx.x] = cells[threadIdx.x - 32]; // data-race
}

__global__ void write_after_read(char *bytes) {
  char next = bytes[(threadIdx.x + 1) % 64];
  if (MENDED) __syncthreads();
  if (threadIdx.x > 0) bytes[threadIdx.x] = next + 1; // data-race
}

__global__ void different_values(int *out) { *out = MENDED ? 7 : threadIdx.x; } // data-race

__global__ void half_warps(int *out) {
  __shared__ int cells[32];
  cells[threadIdx.x] = threadIdx.x;
  __syncwarp(threadIdx.x < 16 ? 0xffff : 0xffff0000);
  out[threadIdx.x] = cells[threadIdx.x ^ (MENDED ? 8 : 16)]; // data-race
}

__global__ void clears_late(int *out) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  if (MENDED) __syncthreads();
  atomicAdd(&count, 1); // data-race
}

int main() {
  int *p;
  cudaMalloc(&p, 256);
  cudaMemset(p, 0, 256);
  read_after_write<<<1, 64>>>(p);
  write_after_read<<<1, 64>>>((char *)p);
  different_values<<<1, 64>>>(p);
  half_warps<<<1, 32>>>(p);
  clears_late<<<1, 64>>>(p);
  cudaFree(p);
}
