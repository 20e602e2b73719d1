// What is worth a warning, and leaves the exit status alone.
__global__ void nothing() {}

__global__ void tail(int *out) {
  __shared__ int cells[64];
  volatile int *sums = cells;
  int t = threadIdx.x;
  cells[t] = cells[t + 32] = t;
  __syncthreads();
  for (int step = 16; step > 0; step /= 2) {
#if MENDED
    int sum = sums[t] + sums[t + step];
    __syncwarp();
    sums[t] = sum;
    __syncwarp();
#else
    sums[t] += sums[t + step]; // warp-lockstep
    if (step == 1) sums[t] -= sums[t + 1];
#endif
  }
  if (t == 0) *out = cells[0];
}

int main() {
  int *out;
  cudaMalloc(&out, 4); // leak
  tail<<<1, 32>>>(out);
  nothing<<<1, 2048>>>(); // unread-launch-error
  if (MENDED) cudaGetLastError();
  if (MENDED) cudaFree(out);
}
