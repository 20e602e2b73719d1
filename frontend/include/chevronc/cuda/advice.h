// Advice and prefetches for managed memory. They took a device until CUDA 13 gave the same names a location, which
// CUDA 12.2 had offered under names that end in `_v2`. Where overloads allow, source may use either form.
#pragma once

__CHEVRONC_BEGIN_C

#if CUDART_VERSION >= 13000
cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation location);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation location, unsigned int flags,
                                 cudaStream_t stream __GPU_DEFAULT(0)) __GPU_QUEUED(MemPrefetchAsync);
#define cudaMemAdvise_v2 cudaMemAdvise
#define cudaMemPrefetchAsync_v2 cudaMemPrefetchAsync
#elif __CHEVRONC_CUDA_SINCE(12, 2)
cudaError_t cudaMemAdvise_v2(const void *pointer, size_t size, cudaMemoryAdvise advice, cudaMemLocation location);
cudaError_t cudaMemPrefetchAsync_v2(const void *pointer, size_t size, cudaMemLocation location, unsigned int flags,
                                    cudaStream_t stream __GPU_DEFAULT(0)) __GPU_QUEUED(MemPrefetchAsync_v2);
#endif

__CHEVRONC_END_C

#ifdef __cplusplus
extern "C++" {
#endif

#if defined(__CHEVRONC_CUDA_RELEASE) && CUDART_VERSION < 13000
__CHEVRONC_BEGIN_C
cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, int device);
cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device, cudaStream_t stream __GPU_DEFAULT(0))
    __GPU_QUEUED(MemPrefetchAsync);
__CHEVRONC_END_C

#elif CUDART_VERSION < 13000 || defined(__cplusplus)
// An object for chevronc's runtime thus never uses the two symbols whose meaning has changed.
static inline cudaMemLocation __chevronc_location_of(int device) {
  cudaMemLocation location = {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}
static inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise_v2(pointer, size, advice, __chevronc_location_of(device));
}
static inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, int device,
                                               cudaStream_t stream __GPU_DEFAULT(0)) {
  return cudaMemPrefetchAsync_v2(pointer, size, __chevronc_location_of(device), 0, stream);
}
#endif

#if CUDART_VERSION < 13000 && __CHEVRONC_CUDA_SINCE(12, 2)
#if defined(__cplusplus)
static inline cudaError_t cudaMemAdvise(const void *pointer, size_t size, cudaMemoryAdvise advice,
                                        cudaMemLocation location) {
  return cudaMemAdvise_v2(pointer, size, advice, location);
}
static inline cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t size, cudaMemLocation location,
                                               unsigned int flags, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync_v2(pointer, size, location, flags, stream);
}

#elif __STDC_VERSION__ >= 201112L
// C has no overloads. The commas of a compound literal part a macro's arguments, so none is named from there on.
#define cudaMemAdvise(pointer, size, advice, ...) \
  _Generic((__VA_ARGS__), cudaMemLocation: cudaMemAdvise_v2, default: cudaMemAdvise)(pointer, size, advice, __VA_ARGS__)
// A device and a stream are two arguments. A location, flags and a stream are three, or with such a comma four.
#define __CHEVRONC_FIFTH(first, second, third, fourth, fifth, ...) fifth
#define cudaMemPrefetchAsync(pointer, size, ...)                                                          \
  __CHEVRONC_FIFTH(__VA_ARGS__, cudaMemPrefetchAsync_v2, cudaMemPrefetchAsync_v2, cudaMemPrefetchAsync, ) \
  (pointer, size, __VA_ARGS__)
#endif
#endif

#ifdef __cplusplus
}
#endif
