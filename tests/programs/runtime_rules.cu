// What NVIDIA's manual says that a call refuses, allows or leaves behind.
#include <cstdio>
#include <cstring>

#define SHOW(call) printf("%s: %s\n", #call, cudaGetErrorName(call))
#define AGREE(attribute, field) agree(cudaDevAttr##attribute, properties.field, #field)

__global__ void useBuffers() {
  free(malloc(8));
  printf("printed\n");
}

void agree(cudaDeviceAttr attribute, long property, const char *name) {
  int value;
  if (cudaDeviceGetAttribute(&value, attribute, 0) || value != property) printf("%s differs\n", name);
}

void propertiesAreAttributes() {
  cudaDeviceProp properties;
  memset(&properties, 0x55, sizeof properties);
  cudaGetDeviceProperties(&properties, 0);
  AGREE(TexturePitchAlignment, texturePitchAlignment);
  AGREE(GlobalL1CacheSupported, globalL1CacheSupported);
  AGREE(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio);
  AGREE(ComputePreemptionSupported, computePreemptionSupported);
  AGREE(CanUseHostPointerForRegisteredMem, canUseHostPointerForRegisteredMem);
  AGREE(CooperativeLaunch, cooperativeLaunch);
  AGREE(ReservedSharedMemoryPerBlock, reservedSharedMemPerBlock);
  AGREE(HostRegisterSupported, hostRegisterSupported);
  AGREE(HostRegisterReadOnlySupported, hostRegisterReadOnlySupported);
  AGREE(MemoryPoolsSupported, memoryPoolsSupported);
  AGREE(ClusterLaunch, clusterLaunch);

  cudaFuncAttributes attributes;
  memset(&attributes, 0x55, sizeof attributes);
  cudaFuncGetAttributes(&attributes, useBuffers);
  unsigned flags;
  cudaGetDeviceFlags(&flags);
  printf("cluster %d, maps host %d\n", attributes.requiredClusterWidth, (flags & cudaDeviceMapHost) != 0);
}

void flagsAreChecked() {
  cudaEvent_t event;
  void *pinned, *mapped;
  char own[64], *managed;
  int device;
  SHOW(cudaChooseDevice(&device, nullptr));
  SHOW(cudaEventCreateWithFlags(&event, 0x40000000));
  SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess));
  SHOW(cudaEventCreateWithFlags(&event, cudaEventInterprocess | cudaEventDisableTiming));
  SHOW(cudaStreamWaitEvent(0, event, 2));
  SHOW(cudaHostAlloc(&pinned, 8, 8));
  SHOW(cudaHostAlloc(&pinned, 8, cudaHostAllocMapped));
  SHOW(cudaHostGetDevicePointer(&mapped, pinned, 1));
  SHOW(cudaHostRegister(own, sizeof own, 16));
  SHOW(cudaHostUnregister(nullptr));
  cudaMallocManaged(&managed, 64);
  SHOW(cudaStreamAttachMemAsync(0, managed, 32, cudaMemAttachHost));
  SHOW(cudaStreamAttachMemAsync(0, managed, 64, 3));
  SHOW(cudaStreamAttachMemAsync(0, managed, 64, cudaMemAttachHost));
  SHOW(cudaMemAdvise(managed, 64, cudaMemAdviseSetAccessedBy, 99));
  SHOW(cudaMemAdvise(managed, 64, cudaMemAdviseSetReadMostly, 99));
}

void boxesStayInside() {
  char host[4][4][4];
  cudaPitchedPtr volume;
  cudaMalloc3D(&volume, make_cudaExtent(4, 4, 4));
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = volume, copy.dstPtr = make_cudaPitchedPtr(host, 4, 4, 4), copy.kind = cudaMemcpyDeviceToHost;
  copy.extent = make_cudaExtent(2, 2, 2);
  auto copyTo = [&](size_t x, size_t y) { return copy.dstPos = make_cudaPos(x, y, 0), cudaMemcpy3D(&copy); };
  SHOW(copyTo(2, 2));
  SHOW(copyTo(3, 0));
  SHOW(copyTo(0, 3));
  SHOW(cudaMemcpy2D(host, 1ul << 32, volume.ptr, volume.pitch, 4, 2, cudaMemcpyDeviceToHost));
  SHOW(cudaMemset3D(make_cudaPitchedPtr(volume.ptr, 0, 0, 0), 1, make_cudaExtent(4, 1, 1)));
}

void limitsAndResets() {
  SHOW(cudaDeviceSetLimit(cudaLimitMaxL2FetchGranularity, 32));
  SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 20));
  useBuffers<<<1, 1>>>();
  cudaDeviceSynchronize();
  SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 << 20));
  SHOW(cudaDeviceSetLimit(cudaLimitPrintfFifoSize, 2 << 20));
  void *plain, *pooled;
  cudaMalloc(&plain, 8);
  cudaMallocAsync(&pooled, 8, 0);
  cudaDeviceReset();
  SHOW(cudaFree(plain));
  SHOW(cudaFree(pooled));
  SHOW(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 2 << 20));
}

int main() {
  propertiesAreAttributes();
  flagsAreChecked();
  boxesStayInside();
  limitsAndResets();
}
