// Compares the runtime's occupancy with that of NVIDIA's calculator, for the device that the program is linked to play.
#include <cstdio>
#include <cuda_occupancy.h>
#include <initializer_list>

template <int Bytes> __global__ void kernel(char *out) {
  __shared__ char cells[Bytes];
  cells[*out] = 1;
  *out = cells[0];
}
__global__ void bare(char *) {}

int compared, differing;

void compare(void (*function)(char *), const cudaDeviceProp &device, int carveout) {
  cudaFuncAttributes attributes;
  cudaFuncGetAttributes(&attributes, function);
  cudaOccDeviceProp properties = device;
  cudaOccFuncAttributes needs = attributes;
  cudaOccDeviceState state;
  state.carveoutConfig = carveout;
  cudaFuncSetAttribute(function, cudaFuncAttributePreferredSharedMemoryCarveout, carveout);
  for (int threads : {1, 32, 33, 96, 128, 200, 512, 768, 1024}) {
    for (size_t bytes = 0; bytes < 240 << 10; bytes += 1 + bytes / 5) {
      int ours;
      cudaOccResult theirs;
      cudaOccupancyMaxActiveBlocksPerMultiprocessor(&ours, function, threads, bytes);
      cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(&theirs, &properties, &needs, &state, threads, bytes);
      compared++;
      if ((error || ours != theirs.activeBlocksPerMultiprocessor) && differing++ < 5)
        printf("%d threads, %zu + %zu bytes, carveout %d: %d for %d (error %d)\n", threads, attributes.sharedSizeBytes, bytes,
               carveout, ours, theirs.activeBlocksPerMultiprocessor, error);
    }
  }
}

int main() {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  for (auto function : {bare, kernel<100>, kernel<20000>}) {
    compare(function, device, -1);
    cudaFuncAttributes attributes;
    cudaFuncGetAttributes(&attributes, function);
    int room = device.sharedMemPerBlockOptin - attributes.sharedSizeBytes;
    cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize, room);
    for (int carveout : {-1, 0, 10, 33, 50, 75, 100}) compare(function, device, carveout);
  }
  printf("%d of %d differ\n", differing, compared);
  return differing != 0;
}
