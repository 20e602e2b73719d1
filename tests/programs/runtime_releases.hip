// Source for ROCm 5, 6 and 7 in one file, with the checks that AMD's runtime makes.
#include <hip/hip_runtime.h>

#define SHOW(call) printf("%s: %s\n", #call, hipGetErrorName(call))
#define ONE_THREAD dim3(1), dim3(1), 0, 0

__global__ void add(int *cells, int amount) { cells[0] += amount; }

void describe(const char *kind, const void *pointer, hipMemoryType expected) {
  hipPointerAttribute_t attributes;
  hipError_t error = hipPointerGetAttributes(&attributes, pointer);
  printf("%s: %s, %d %d\n", kind, hipGetErrorName(error), attributes.type, attributes.memoryType == expected);
}

int main() {
  int *device, *pinned, *managed, plain[4];
  hipExtMallocWithFlags((void **)&device, sizeof plain, hipDeviceMallocFinegrained);
  hipHostMalloc(&pinned, sizeof plain, hipHostMallocMapped);
  hipMallocManaged(&managed, sizeof plain);
  describe("plain", plain, hipMemoryTypeUnregistered);
  describe("pinned", pinned, hipMemoryTypeHost);
  describe("device", device, hipMemoryTypeDevice);
  describe("managed", managed, hipMemoryTypeManaged);

  hipMemsetD32(device, 70000, 4);
  hipMemsetD16Async(device + 2, 1, 2);
  hipMemsetD8(device + 3, 0, 4);
  hipLaunchKernelGGL(add, ONE_THREAD, device, 5);
  hipMemcpyDtoHAsync(plain, device, sizeof plain, 0);
  hipDeviceSynchronize();
  printf("%d %d %d %d\n", plain[0], plain[1], plain[2], plain[3]);
  SHOW(hipMemsetD32(device, 0, 5));
  SHOW(hipExtGetLastError());
  SHOW(hipSetDevice(0));
  SHOW(hipExtGetLastError());
  SHOW(hipGetLastError());

  unsigned int flags;
  void *start;
  size_t size;
  hipHostGetFlags(&flags, pinned + 1);
  hipMemGetAddressRange(&start, &size, device + 3);
  printf("flags %u, range %d %zu\n", flags, start == device, size);

  hipDeviceProp_t properties;
  char address[16];
  int ordinal = -1, of_stream = -1, major, minor;
  hipGetDeviceProperties(&properties, 0);
  hipDeviceComputeCapability(&major, &minor, 0);
  hipDeviceGetPCIBusId(address, sizeof address, 0);
  hipDeviceGetByPCIBusId(&ordinal, address);
  hipStreamGetDevice(hipStreamPerThread, &of_stream);
  printf("%d %d %s %d %d\n", properties.gcnArch, properties.major == major, address, ordinal, of_stream);

  unsigned long long ids[3];
  hipStreamGetId(0, &ids[0]);
  hipStreamGetId(hipStreamLegacy, &ids[1]);
  hipStreamGetId(hipStreamPerThread, &ids[2]);
  printf("%d %d\n", ids[0] == ids[1], ids[0] == ids[2]);

  hipEvent_t event;
  hipMemLocation host = {hipMemLocationTypeHost, 0}, nowhere = {hipMemLocationTypeNone, 0};
  SHOW(hipMemPrefetchAsync_v2(managed, 4, host, 0));
  SHOW(hipMemPrefetchAsync_v2(managed, 4, nowhere, 0));
  SHOW(hipMemPrefetchAsync(managed, 0, 0));
  SHOW(hipMemAdvise(managed, 0, hipMemAdviseSetReadMostly, 0));
  SHOW(hipMallocManaged(&start, 0));
  SHOW(hipHostMalloc(&start, 4, hipHostMallocCoherent | hipHostMallocNonCoherent));
  SHOW(hipEventCreateWithFlags(&event, hipEventReleaseToDevice | hipEventReleaseToSystem));
  SHOW(hipSetDeviceFlags(hipDeviceScheduleSpin | hipDeviceScheduleYield));
  SHOW(hipFree(pinned));
  hipFree(device);
  hipFree(managed);
}
