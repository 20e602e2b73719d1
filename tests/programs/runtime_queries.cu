// Properties, attributes, occupancy, errors and copies of three dimensions, through the typed overloads.
#include <stdio.h>

__global__ void __launch_bounds__(256) tiled(int *out) {
  __shared__ int tile[100];
  tile[threadIdx.x] = 1;
  *out = tile[0];
}

int attribute(cudaDeviceAttr which) {
  int value = -1;
  cudaDeviceGetAttribute(&value, which, 0);
  return value;
}

void show(const char *what, cudaError_t error) { printf("%s: %s\n", what, cudaGetErrorName(error)); }

int main() {
  cudaDeviceProp properties;
  cudaGetDeviceProperties(&properties, 0);
  printf("%d.%d, warps of %d, %zu shared\n", properties.major, properties.minor, properties.warpSize,
         properties.sharedMemPerBlock);
  printf("attributes agree: %d %d %d\n", attribute(cudaDevAttrMaxGridDimY) == properties.maxGridSize[1],
         attribute(cudaDevAttrMultiProcessorCount) == properties.multiProcessorCount,
         attribute(cudaDevAttrMaxThreadsPerMultiProcessor) == properties.maxThreadsPerMultiProcessor);

  cudaFuncAttributes attributes;
  int grid, block;
  cudaFuncGetAttributes(&attributes, tiled);
  cudaOccupancyMaxPotentialBlockSize(&grid, &block, tiled);
  printf("%zu bytes, best as %d blocks of %d\n", attributes.sharedSizeBytes, grid / properties.multiProcessorCount, block);

  tiled<<<1, 2048>>>(NULL);
  show("too many threads", cudaGetLastError());
  show("read again", cudaGetLastError());
  show("second device", cudaSetDevice(1));
  show("not a symbol", cudaMemcpyToSymbol(grid, &block, sizeof block));

  char cube[] = "abcdefgh", corner[] = "....";
  cudaMemcpy3DParms copy = {0};
  copy.srcPtr = make_cudaPitchedPtr(cube, 2, 2, 2);
  copy.extent = make_cudaExtent(2, 2, 2);
  copy.kind = cudaMemcpyHostToDevice;
  cudaMalloc3D(&copy.dstPtr, copy.extent);
  show("in", cudaMemcpy3D(&copy));

  copy.srcPtr = copy.dstPtr;
  copy.srcPos = make_cudaPos(1, 0, 0);
  copy.dstPtr = make_cudaPitchedPtr(corner, 1, 1, 2);
  copy.extent.width = 1;
  copy.kind = cudaMemcpyDeviceToHost;
  show("out", cudaMemcpy3D(&copy));
  puts(corner);
}
