// Barriers and warp operations that not every thread comes to.
__device__ void meet() { __syncthreads(); } // divergent-barrier

__global__ void parted() {
  if (MENDED || threadIdx.x < 8) meet();
  __syncthreads();
}

__global__ void bypassed(int *out) {
  int value = threadIdx.x;
  if (threadIdx.x < 16) value = __shfl_xor_sync(MENDED ? 0xffff : 0xffffffff, value, 1); // absent-lane
  out[threadIdx.x] = value;
}

__global__ void reads_returned_lane(int *out) {
  if (threadIdx.x >= 16) return;
  out[threadIdx.x] = __shfl_sync(0xffffffff, 1, MENDED ? 15 : 16); // absent-lane
}

__global__ void deadlocked() {
  if (threadIdx.x < 16) __syncwarp(MENDED ? 0xffff : 0xffffffff); // absent-lane
  __syncthreads();
}

int main() {
  int *out;
  cudaMalloc(&out, 128);
  parted<<<1, 32>>>();
  bypassed<<<1, 32>>>(out);
  reads_returned_lane<<<1, 32>>>(out);
  deadlocked<<<1, 32>>>();
  cudaFree(out);
}
