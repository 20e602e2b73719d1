// Each field of the device's properties is the attribute of the same meaning. The status counts those that are not.
#include <stdio.h>

#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#define GPU(name) hip##name
#define COMPARE(field, cuda, hip) compare(#field, properties.field, hipDeviceAttribute##hip)
typedef hipDeviceProp_t Properties;
#else
#include <cuda_runtime_api.h>
#define GPU(name) cuda##name
#define COMPARE(field, cuda, hip) compare(#field, properties.field, cudaDevAttr##cuda)
typedef struct cudaDeviceProp Properties;
#endif

static int faults;

static void compare(const char *field, long value, int attribute) {
  int expected = -1;
  GPU(DeviceGetAttribute)(&expected, attribute, 0);
  if (value != expected) {
    fprintf(stderr, "%s is %ld, not %d\n", field, value, expected);
    faults++;
  }
}

int main(void) {
  Properties properties;
  GPU(GetDeviceProperties)(&properties, 0);
  COMPARE(sharedMemPerBlock, MaxSharedMemoryPerBlock, MaxSharedMemoryPerBlock);
  COMPARE(warpSize, WarpSize, WarpSize);
  COMPARE(maxGridSize[2], MaxGridDimZ, MaxGridDimZ);
  COMPARE(totalConstMem, TotalConstantMemory, TotalConstantMemory);
  COMPARE(major, ComputeCapabilityMajor, ComputeCapabilityMajor);
  COMPARE(multiProcessorCount, MultiProcessorCount, MultiprocessorCount);
  COMPARE(canMapHostMemory, CanMapHostMemory, CanMapHostMemory);
  COMPARE(concurrentKernels, ConcurrentKernels, ConcurrentKernels);
  COMPARE(memoryBusWidth, GlobalMemoryBusWidth, MemoryBusWidth);
  COMPARE(l2CacheSize, L2CacheSize, L2CacheSize);
  COMPARE(maxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor, MaxThreadsPerMultiProcessor);
  COMPARE(concurrentManagedAccess, ConcurrentManagedAccess, ConcurrentManagedAccess);
#if !defined(HIP_VERSION_MAJOR) || HIP_VERSION_MAJOR >= 6
  COMPARE(asyncEngineCount, AsyncEngineCount, AsyncEngineCount);
  COMPARE(sharedMemPerMultiprocessor, MaxSharedMemoryPerMultiprocessor, SharedMemPerMultiprocessor);
  COMPARE(sharedMemPerBlockOptin, MaxSharedMemoryPerBlockOptin, SharedMemPerBlockOptin);
  COMPARE(maxBlocksPerMultiProcessor, MaxBlocksPerMultiprocessor, MaxBlocksPerMultiProcessor);
  COMPARE(memoryPoolsSupported, MemoryPoolsSupported, MemoryPoolsSupported);
#endif
#ifdef HIP_VERSION_MAJOR
  COMPARE(maxSharedMemoryPerMultiProcessor, , MaxSharedMemoryPerMultiprocessor);
  COMPARE(clockInstructionRate, , ClockInstructionRate);
#endif
  return faults;
}
