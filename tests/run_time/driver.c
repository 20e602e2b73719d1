// CUDA's driver API, from C. It needs two devices, and a module of `kernels` in the file that its argument names.
#include <cuda.h>
#include <string.h>

#include "expect.h"
#include "kernels.h"

static CUcontext current(void) {
  CUcontext context;
  OK(cuCtxGetCurrent(&context));
  return context;
}

static size_t available(void) {
  size_t available, total;
  OK(cuMemGetInfo(&available, &total));
  return available;
}

static void starting(void) {
  int count;
  CUdeviceptr pointer;
  const char *name;
  EXPECT(cuDeviceGetCount(&count), CUDA_ERROR_NOT_INITIALIZED);
  OK(cuGetErrorName(CUDA_ERROR_INVALID_CONTEXT, &name));
  OK(strcmp(name, "CUDA_ERROR_INVALID_CONTEXT"));
  EXPECT(cuGetErrorString((CUresult)9, &name), CUDA_ERROR_INVALID_VALUE);
  TRUE(!name);
  OK(cuInit(0));
  OK(cuDeviceGetCount(&count));
  EXPECT(count, 2);
  EXPECT(cuDeviceGet(&count, 2), CUDA_ERROR_INVALID_DEVICE);
  OK(cuDeviceGetAttribute(&count, CU_DEVICE_ATTRIBUTE_WARP_SIZE, 1));
  EXPECT(count, 32);
  TRUE(!current());
  EXPECT(cuMemAlloc(&pointer, 4), CUDA_ERROR_INVALID_CONTEXT);
}

static void contexts_own_what_is_made_in_them(const char *file) {
  CUcontext outer, inner, far, popped;
  CUdeviceptr kept, lost;
  CUstream stream;
  CUmodule module;
  CUfunction function;
  CUdevice device;
  OK(cuCtxCreate(&outer, 0, 0));
  OK(cuMemAlloc(&kept, 1000));
  size_t before = available();

  OK(cuCtxCreate(&inner, NULL, CU_CTX_SCHED_YIELD, 0));
  OK(cuMemAlloc(&lost, 5000));
  OK(cuStreamCreate(&stream, CU_STREAM_DEFAULT));
  OK(cuModuleLoad(&module, file));
  OK(cuCtxCreate(&far, 0, 1));
  OK(cuCtxGetDevice(&device));
  EXPECT(device, 1);
  OK(cuCtxPopCurrent(&popped));
  TRUE(popped == far && current() == inner);
  OK(cuCtxDestroy(far));
  OK(cuCtxDestroy(inner));

  TRUE(current() == outer);
  EXPECT(available(), before);
  EXPECT(cuStreamQuery(stream), CUDA_ERROR_INVALID_HANDLE);
  EXPECT(cuModuleGetFunction(&function, module, "sum"), CUDA_ERROR_INVALID_HANDLE);
  EXPECT(cuCtxPushCurrent(inner), CUDA_ERROR_INVALID_CONTEXT);
  OK(cuMemFree(kept));
  OK(cuCtxDestroy(outer));
  EXPECT(cuCtxPopCurrent(&popped), CUDA_ERROR_INVALID_CONTEXT);
}

static void copying(void) {
  CUdeviceptr rows;
  size_t pitch;
  unsigned short patch[2][2] = {{1, 2}, {3, 4}}, whole[3][4];
  OK(cuMemAllocPitch(&rows, &pitch, sizeof whole[0], 3, 4));
  OK(cuMemsetD2D16(rows, pitch, 0x709, 4, 3));
  CUDA_MEMCPY2D in = {.srcMemoryType = CU_MEMORYTYPE_HOST, .srcHost = patch, .srcPitch = sizeof patch[0],
                      .dstMemoryType = CU_MEMORYTYPE_DEVICE, .dstDevice = rows, .dstPitch = pitch,
                      .dstXInBytes = 2, .dstY = 1, .WidthInBytes = sizeof patch[0], .Height = 2};
  OK(cuMemcpy2D(&in));
  CUDA_MEMCPY3D out = {.srcMemoryType = CU_MEMORYTYPE_DEVICE, .srcDevice = rows, .srcPitch = pitch, .srcHeight = 3,
                       .dstMemoryType = CU_MEMORYTYPE_HOST, .dstHost = whole, .dstPitch = sizeof whole[0],
                       .dstHeight = 3, .WidthInBytes = sizeof whole[0], .Height = 3, .Depth = 1};
  OK(cuMemcpy3D(&out));
  unsigned short wanted[3][4] = {{0x709, 0x709, 0x709, 0x709}, {0x709, 1, 2, 0x709}, {0x709, 3, 4, 0x709}};
  OK(memcmp(whole, wanted, sizeof whole));

  CUdeviceptr start;
  OK(cuMemAllocManaged(&start, 8, CU_MEM_ATTACH_GLOBAL));
  CUmemLocation host = {CU_MEM_LOCATION_TYPE_HOST, 0};
  OK(cuMemPrefetchAsync(start, 8, CU_DEVICE_CPU, NULL));
  OK(cuMemPrefetchAsync(start, 8, host, 0, NULL));
  OK(cuPointerGetAttribute(&start, CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, rows + 9));
  EXPECT(start, rows);
  EXPECT(cuMemsetD32(rows + 2, 0, 1), CUDA_ERROR_INVALID_VALUE);
  EXPECT(cuMemcpyHtoD(rows + 3 * pitch - 1, patch, 2), CUDA_ERROR_INVALID_VALUE);
  OK(cuMemFree(rows));
}

static void launching(const char *file) {
  CUlibrary library;
  CUkernel kernel;
  CUfunction mix;
  CUstream stream;
  CUevent start, end;
  CUdeviceptr out;
  OK(cuLibraryLoadFromFile(&library, file, NULL, NULL, 0, NULL, NULL, 0));
  OK(cuLibraryGetKernel(&kernel, library, "mix"));
  OK(cuKernelGetFunction(&mix, kernel));
  OK(cuStreamCreate(&stream, CU_STREAM_NON_BLOCKING));
  OK(cuEventCreate(&start, CU_EVENT_DEFAULT));
  OK(cuEventCreate(&end, CU_EVENT_DEFAULT));
  OK(cuMemAlloc(&out, sizeof(double)));

  struct Mixed packed = {1, (double *)out, {2.5, 3}, 8};
  size_t size = offsetof(struct Mixed, last) + sizeof packed.last;
  void *extra[] = {CU_LAUNCH_PARAM_BUFFER_SIZE, &size, CU_LAUNCH_PARAM_BUFFER_POINTER, &packed, CU_LAUNCH_PARAM_END};
  double result;
  float milliseconds;
  OK(cuEventRecord(start, stream));
  OK(cuLaunchKernel(mix, 1, 1, 1, 1, 1, 1, 0, stream, NULL, extra));
  OK(cuMemcpyDtoHAsync(&result, out, sizeof result, stream));
  OK(cuEventRecord(end, stream));
  OK(cuEventSynchronize(end));
  OK(cuEventElapsedTime(&milliseconds, start, end));
  TRUE(result == 27.5 && milliseconds > 0);

  EXPECT(cuLaunchKernel(mix, 1, 1, 1, 2000, 1, 1, 0, stream, NULL, extra), CUDA_ERROR_INVALID_VALUE);
  EXPECT(cuLaunchKernel(NULL, 1, 1, 1, 1, 1, 1, 0, stream, NULL, extra), CUDA_ERROR_INVALID_HANDLE);
  size--;
  EXPECT(cuLaunchKernel(mix, 1, 1, 1, 1, 1, 1, 0, stream, NULL, extra), CUDA_ERROR_INVALID_VALUE);
  OK(cuLibraryUnload(library));
}

static void the_last_release_resets(CUcontext primary) {
  size_t total;
  OK(cuDeviceTotalMem(&total, 0));
  TRUE(available() < total);
  OK(cuDevicePrimaryCtxRelease(0));
  EXPECT(cuCtxSynchronize(), CUDA_ERROR_CONTEXT_IS_DESTROYED);
  EXPECT(cuDevicePrimaryCtxRelease(0), CUDA_ERROR_INVALID_CONTEXT);
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  EXPECT(available(), total);
  OK(cuCtxSetCurrent(NULL));
}

static void the_runtime_uses_the_primary_context(CUcontext primary) {
  void *pointer;
  CUdevice device;
  OK(cudaGetLastError());
  OK(cudaMalloc(&pointer, 4));
  TRUE(current() == primary);
  OK(cuMemFree((CUdeviceptr)pointer));
  OK(cudaSetDevice(1));
  OK(cuCtxGetDevice(&device));
  EXPECT(device, 1);
  OK(cuCtxSetCurrent(primary));
  OK(cudaGetDevice(&device));
  EXPECT(device, 0);
}

int main(int count, char **arguments) {
  CUcontext primary;
  starting();
  contexts_own_what_is_made_in_them(arguments[1]);
  OK(cuDevicePrimaryCtxRetain(&primary, 0));
  OK(cuCtxSetCurrent(primary));
  copying();
  launching(arguments[1]);
  the_last_release_resets(primary);
  the_runtime_uses_the_primary_context(primary);
  return failures;
}
