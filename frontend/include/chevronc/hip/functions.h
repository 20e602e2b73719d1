// The functions that only HIP has, or that it got in another release than CUDA. chevronc/api.h reads this file.
#pragma once

__CHEVRONC_BEGIN_C

// Devices.
hipError_t hipInit(unsigned int flags);
hipError_t hipDeviceGet(hipDevice_t *device, int ordinal);
hipError_t hipDeviceGetName(char *name, int capacity, hipDevice_t device);
hipError_t hipDeviceTotalMem(size_t *size, hipDevice_t device);
hipError_t hipDeviceComputeCapability(int *major, int *minor, hipDevice_t device);

// Allocation.
hipError_t hipHostMalloc(void **pointer, size_t size, unsigned int flags);
hipError_t hipHostFree(void *pointer);
hipError_t hipExtMallocWithFlags(void **pointer, size_t size, unsigned int flags);
hipError_t hipMemGetAddressRange(hipDeviceptr_t *start, size_t *size, hipDeviceptr_t pointer);
hipError_t hipMemAdvise(const void *pointer, size_t size, hipMemoryAdvise advice, int device);
hipError_t hipMemPrefetchAsync(const void *pointer, size_t size, int device, hipStream_t stream __GPU_DEFAULT(0));

// Copies and fills.
hipError_t hipMemcpyWithStream(void *to, const void *from, size_t size, hipMemcpyKind kind, hipStream_t stream);
hipError_t hipMemcpyHtoD(hipDeviceptr_t to, const void *from, size_t size);
hipError_t hipMemcpyDtoH(void *to, hipDeviceptr_t from, size_t size);
hipError_t hipMemcpyDtoD(hipDeviceptr_t to, hipDeviceptr_t from, size_t size);
hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t to, const void *from, size_t size, hipStream_t stream);
hipError_t hipMemcpyDtoHAsync(void *to, hipDeviceptr_t from, size_t size, hipStream_t stream);
hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t to, hipDeviceptr_t from, size_t size, hipStream_t stream);
hipError_t hipMemsetD8(hipDeviceptr_t to, unsigned char value, size_t count);
hipError_t hipMemsetD16(hipDeviceptr_t to, unsigned short value, size_t count);
hipError_t hipMemsetD32(hipDeviceptr_t to, int value, size_t count);
hipError_t hipMemsetD8Async(hipDeviceptr_t to, unsigned char value, size_t count, hipStream_t stream __GPU_DEFAULT(0));
hipError_t hipMemsetD16Async(hipDeviceptr_t to, unsigned short value, size_t count, hipStream_t stream __GPU_DEFAULT(0));
hipError_t hipMemsetD32Async(hipDeviceptr_t to, int value, size_t count, hipStream_t stream __GPU_DEFAULT(0));

#if __CHEVRONC_HIP_SINCE(5, 6)
hipError_t hipStreamGetDevice(hipStream_t stream, hipDevice_t *device);
#endif
#if __CHEVRONC_HIP_SINCE(6, 0)
hipError_t hipExtGetLastError(void);
#endif
#if __CHEVRONC_HIP_SINCE(6, 4)
hipError_t hipEventRecordWithFlags(hipEvent_t event, hipStream_t stream __GPU_DEFAULT(0),
                                   unsigned int flags __GPU_DEFAULT(0));
#endif
#if __CHEVRONC_HIP_SINCE(7, 1)
hipError_t hipStreamGetId(hipStream_t stream, unsigned long long *id);
hipError_t hipMemAdvise_v2(const void *pointer, size_t size, hipMemoryAdvise advice, hipMemLocation location);
hipError_t hipMemPrefetchAsync_v2(const void *pointer, size_t size, hipMemLocation location, unsigned int flags,
                                  hipStream_t stream __GPU_DEFAULT(0));
#endif

#ifdef __cplusplus
// What `kernel<<<...>>>(...)` calls before the kernel's stub, and what the stub calls with per-thread streams.
hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0, hipStream_t stream = 0);
hipError_t hipLaunchKernel_spt(const void *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes,
                               hipStream_t stream);
#endif

__CHEVRONC_END_C

#ifdef __cplusplus
extern "C++" {
template <class T> inline hipError_t hipHostMalloc(T **pointer, size_t size, unsigned int flags = 0) {
  return hipHostMalloc((void **)pointer, size, flags);
}
}
#endif
