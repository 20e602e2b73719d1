// Accesses outside each kind of memory.
__constant__ int table[8];
__device__ int counters[8];

__global__ void global(int *p, int n) {
  if (threadIdx.x < n + !MENDED) p[threadIdx.x] = 1; // out-of-bounds
}

__global__ void into_neighbour(int *p, int *q) { p[MENDED ? 0 : q - p] = 1; } // out-of-bounds

__global__ void fixed_shared() {
  __shared__ int first[8], second[8];
  first[threadIdx.x] = 1;
  second[(int)threadIdx.x - !MENDED] = 1; // out-of-bounds
}

__global__ void dynamic_shared() {
  extern __shared__ int pool[];
  pool[threadIdx.x] = 1; // out-of-bounds
}

__global__ void variables(int *p) {
  int value = table[threadIdx.x + !MENDED]; // out-of-bounds
  atomicAdd(&counters[threadIdx.x + !MENDED], value); // out-of-bounds
}

__device__ void clear(int *cells, int count) {
  for (int i = 0; i < count; i++) cells[i] = 0; // out-of-bounds
}

__global__ void local(int *p, int count) {
  int own[4];
  clear(own, count);
  __syncthreads();
  p[threadIdx.x] = own[count - 1]; // out-of-bounds
}

int main() {
  int *p, *q;
  cudaMalloc(&p, 8 * sizeof(int));
  cudaMalloc(&q, 8 * sizeof(int));
  global<<<1, 32>>>(p, 8);
  into_neighbour<<<1, 1>>>(p, q);
  fixed_shared<<<1, 8>>>();
  dynamic_shared<<<1, 8, MENDED ? 8 * sizeof(int) : 8>>>();
  variables<<<1, 8>>>(p);
  local<<<1, 8>>>(p, 4 + !MENDED);

  int *managed;
  cudaMallocManaged(&managed, 8 * sizeof(int));
  managed[7 + !MENDED] = 1; // out-of-bounds
  cudaFree(managed);
  cudaFree(p);
  cudaFree(q);
}
