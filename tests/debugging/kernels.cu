// Each `stop` comment names a line at which a test stops the debugger.
#include <cstdio>

struct Scale {
  float factor;
  int offsets[2];
  __device__ float apply(float value) const {
    return value * factor; // stop: method
  }
};

__constant__ int bias = 7;
__device__ double history[3] = {0.5, 1.5, 2.5};
__managed__ int launches = 40;
__shared__ int everyones;

__global__ void scale(float *data, Scale by, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    float before = data[i];
    data[i] = by.apply(before) + by.offsets[1] + bias; // stop: plain
  }
}

template <class T> __device__ T neighbours(T own, T *tile) {
  int next = (threadIdx.x + 1) % blockDim.x;
  tile[threadIdx.x] = own;
  __syncthreads();
  return tile[next]; // stop: waited
}

__global__ void rotate(int *out) {
  __shared__ int tile[4];
  extern __shared__ int spare[];
  static int rounds = 3;
  int mine = 10 * threadIdx.x + blockIdx.x;
  int pair[2] = {mine, -mine};
  everyones = 99;
  spare[threadIdx.x] = mine + 1;
  int theirs = neighbours(mine, tile);
  __syncthreads();
  out[threadIdx.x] = theirs + pair[1] + rounds + history[0]; // stop: rotated
}

int main() {
  float *data;
  int *out;
  cudaMallocManaged(&data, 8 * sizeof(float));
  cudaMallocManaged(&out, 4 * sizeof(int));
  for (int i = 0; i < 8; i++) data[i] = i;
  launches += 2;
  scale<<<2, 4>>>(data, Scale{1.5f, {3, 4}}, 8); // stop: launch
  rotate<<<2, 4, 4 * sizeof(int)>>>(out);
  cudaDeviceSynchronize();
  printf("%g %d\n", data[5], out[1]);
}
