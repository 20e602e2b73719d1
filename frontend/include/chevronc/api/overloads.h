// The C++ overloads that the two runtime APIs have in common: they take typed pointers, variables and kernels.
// This file has no guard: it is read once for each API, and `__GPU(Name)` stands for `cudaName` or `hipName`.

#define __GPU_TYPED(name) template <class T> __GPU_STREAM_TAG inline __GPU(Error_t) __GPU(name)

// Allocation.
__GPU_TYPED(Malloc)(T **pointer, size_t size) { return __GPU(Malloc)((void **)pointer, size); }

__GPU_TYPED(MallocAsync)(T **pointer, size_t size, __GPU(Stream_t) stream) {
  return __GPU(MallocAsync)((void **)pointer, size, stream);
}
__GPU_TYPED(MallocPitch)(T **pointer, size_t *pitch, size_t width, size_t height) {
  return __GPU(MallocPitch)((void **)pointer, pitch, width, height);
}
__GPU_TYPED(MallocManaged)(T **pointer, size_t size, unsigned int flags = __GPU(MemAttachGlobal)) {
  return __GPU(MallocManaged)((void **)pointer, size, flags);
}
__GPU_TYPED(MallocHost)(T **pointer, size_t size, unsigned int flags = 0) {
  return __GPU(HostAlloc)((void **)pointer, size, flags);
}
__GPU_TYPED(HostAlloc)(T **pointer, size_t size, unsigned int flags) {
  return __GPU(HostAlloc)((void **)pointer, size, flags);
}
__GPU_TYPED(HostGetDevicePointer)(T **on_device, void *on_host, unsigned int flags) {
  return __GPU(HostGetDevicePointer)((void **)on_device, on_host, flags);
}

// Device variables.
__GPU_TYPED(GetSymbolAddress)(void **pointer, const T &symbol) {
  return __GPU(GetSymbolAddress)(pointer, (const void *)&symbol);
}
__GPU_TYPED(GetSymbolSize)(size_t *size, const T &symbol) { return __GPU(GetSymbolSize)(size, (const void *)&symbol); }

__GPU_TYPED(MemcpyToSymbol)(const T &symbol, const void *from, size_t size, size_t offset = 0,
                            __GPU(MemcpyKind) kind = __GPU(MemcpyHostToDevice)) {
  return __GPU(MemcpyToSymbol)((const void *)&symbol, from, size, offset, kind);
}
__GPU_TYPED(MemcpyFromSymbol)(void *to, const T &symbol, size_t size, size_t offset = 0,
                              __GPU(MemcpyKind) kind = __GPU(MemcpyDeviceToHost)) {
  return __GPU(MemcpyFromSymbol)(to, (const void *)&symbol, size, offset, kind);
}
__GPU_TYPED(MemcpyToSymbolAsync)(const T &symbol, const void *from, size_t size, size_t offset = 0,
                                 __GPU(MemcpyKind) kind = __GPU(MemcpyHostToDevice), __GPU(Stream_t) stream = 0) {
  return __GPU(MemcpyToSymbolAsync)((const void *)&symbol, from, size, offset, kind, stream);
}
__GPU_TYPED(MemcpyFromSymbolAsync)(void *to, const T &symbol, size_t size, size_t offset = 0,
                                   __GPU(MemcpyKind) kind = __GPU(MemcpyDeviceToHost), __GPU(Stream_t) stream = 0) {
  return __GPU(MemcpyFromSymbolAsync)(to, (const void *)&symbol, size, offset, kind, stream);
}

// Events.
inline __GPU(Error_t) __GPU(EventCreate)(__GPU(Event_t) *event, unsigned int flags) {
  return __GPU(EventCreateWithFlags)(event, flags);
}

// Kernels.
__GPU_TYPED(LaunchKernel)(T *kernel, dim3 grid, dim3 block, void **arguments, size_t shared_bytes = 0,
                          __GPU(Stream_t) stream = 0) {
  return __GPU(LaunchKernel)((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}
__GPU_TYPED(FuncGetAttributes)(__GPU(FuncAttributes) *attributes, T *kernel) {
  return __GPU(FuncGetAttributes)(attributes, (const void *)kernel);
}
__GPU_TYPED(FuncSetAttribute)(T *kernel, __GPU(FuncAttribute) attribute, int value) {
  return __GPU(FuncSetAttribute)((const void *)kernel, attribute, value);
}
__GPU_TYPED(FuncSetCacheConfig)(T *kernel, __GPU_CACHE preference) {
  return __GPU(FuncSetCacheConfig)((const void *)kernel, preference);
}
__GPU_TYPED(FuncSetSharedMemConfig)(T *kernel, __GPU(SharedMemConfig) banks) {
  return __GPU(FuncSetSharedMemConfig)((const void *)kernel, banks);
}
__GPU_TYPED(OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, T kernel, int block_size, size_t shared_bytes) {
  return __GPU(OccupancyMaxActiveBlocksPerMultiprocessor)(blocks, (const void *)kernel, block_size, shared_bytes);
}
__GPU_TYPED(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int *blocks, T kernel, int block_size,
                                                                size_t shared_bytes, unsigned int flags) {
  return __GPU(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(blocks, (const void *)kernel, block_size,
                                                                   shared_bytes, flags);
}

// Finds the largest block size that keeps the most threads resident, and the smallest grid that fills the device.
__GPU_TYPED(OccupancyMaxPotentialBlockSize)(int *grid_size, int *block_size, T kernel, size_t shared_bytes = 0,
                                            int block_size_limit = 0) {
  int device, warp_size, multiprocessors;
  __GPU(FuncAttributes) attributes;
  __GPU(Error_t) error = __GPU(GetDevice)(&device);
  if (!error) error = __GPU(DeviceGetAttribute)(&warp_size, __GPU_WARP_SIZE, device);
  if (!error) error = __GPU(DeviceGetAttribute)(&multiprocessors, __GPU_MULTIPROCESSORS, device);
  if (!error) error = __GPU(FuncGetAttributes)(&attributes, (const void *)kernel);
  if (error) return error;

  int size = attributes.maxThreadsPerBlock, most_threads = 0;
  if (0 < block_size_limit && block_size_limit < size) size = block_size_limit;
  for (*grid_size = *block_size = 0; size > 0; size = (size - 1) / warp_size * warp_size) {
    int blocks;
    error = __GPU(OccupancyMaxActiveBlocksPerMultiprocessor)(&blocks, (const void *)kernel, size, shared_bytes);
    if (error) return error;
    if (blocks * size > most_threads) {
      most_threads = blocks * size;
      *grid_size = blocks * multiprocessors;
      *block_size = size;
    }
  }
  return __GPU(Success);
}

#undef __GPU_TYPED
