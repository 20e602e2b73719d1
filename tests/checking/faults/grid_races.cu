// Races between blocks.
__device__ unsigned finished;
__device__ int lock;

__global__ void count(int *total) {
  if (MENDED) atomicAdd(total, 1);
  else *total += 1; // data-race
}

__global__ void last_block_sums(int *parts, int *total) {
  __shared__ bool is_last;
  if (threadIdx.x == 0) {
    parts[blockIdx.x] = blockIdx.x;
    if (MENDED) __threadfence();
    is_last = atomicInc(&finished, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (is_last) atomicAdd(total, parts[threadIdx.x]); // data-race
}

__global__ void last_block_reads_volatile(volatile int *parts, int *total) {
  parts[blockIdx.x] = blockIdx.x;
  if (MENDED) __threadfence();
  if (atomicAdd(total, 1) == gridDim.x - 1) parts[gridDim.x] = parts[0]; // data-race
}

__global__ void locked(int *total) {
  while (atomicCAS(&lock, 0, 1) != 0) {}
  __threadfence();
  *total += 1; // data-race
  if (MENDED) __threadfence();
  else __threadfence_block();
  atomicExch(&lock, 0);
}

int main() {
  int *parts, *total;
  cudaMalloc(&parts, 64);
  cudaMalloc(&total, 4);
  cudaMemset(total, 0, 4);
  last_block_reads_volatile<<<4, 1>>>(parts, total);
  count<<<4, 1>>>(total);
  last_block_sums<<<4, 4>>>(parts, total);
  locked<<<2, MENDED ? 40 : 1>>>(total);
  cudaFree(parts);
  cudaFree(total);
}
