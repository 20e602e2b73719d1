// The functions that the two runtime APIs have in common.
// This file has no guard: it is read once for each API, and `__GPU(Name)` stands for `cudaName` or `hipName`.
// What follows the parameters names the function's symbol, if that depends on the release or on the default stream.

#define __GPU_CALL(name) __GPU(Error_t) __GPU(name)

__CHEVRONC_BEGIN_C

// Errors.
__GPU_CALL(GetLastError)(void);
__GPU_CALL(PeekAtLastError)(void);
const char *__GPU(GetErrorName)(__GPU(Error_t) error);
const char *__GPU(GetErrorString)(__GPU(Error_t) error);

// Devices.
__GPU_CALL(GetDeviceCount)(int *count);
__GPU_CALL(GetDevice)(int *device);
__GPU_CALL(SetDevice)(int device);
__GPU_CALL(ChooseDevice)(int *device, const __GPU_PROPERTIES *wanted) __GPU_CHOICE_SYMBOL;
__GPU_CALL(GetDeviceProperties)(__GPU_PROPERTIES *properties, int device) __GPU_PROPERTIES_SYMBOL;
__GPU_CALL(DeviceGetAttribute)(int *value, __GPU_ATTRIBUTE attribute, int device);
__GPU_CALL(DeviceGetPCIBusId)(char *address, int capacity, int device);
__GPU_CALL(DeviceGetByPCIBusId)(int *device, const char *address);
__GPU_CALL(GetDeviceFlags)(unsigned int *flags);
__GPU_CALL(SetDeviceFlags)(unsigned int flags);
__GPU_CALL(DeviceGetLimit)(size_t *value, __GPU_LIMIT limit);
__GPU_CALL(DeviceSetLimit)(__GPU_LIMIT limit, size_t value);
__GPU_CALL(DeviceGetCacheConfig)(__GPU_CACHE *preference);
__GPU_CALL(DeviceSetCacheConfig)(__GPU_CACHE preference);
__GPU_CALL(DeviceGetSharedMemConfig)(__GPU(SharedMemConfig) *banks);
__GPU_CALL(DeviceSetSharedMemConfig)(__GPU(SharedMemConfig) banks);
__GPU_CALL(DeviceCanAccessPeer)(int *can_access, int device, int peer);
__GPU_CALL(DeviceEnablePeerAccess)(int peer, unsigned int flags);
__GPU_CALL(DeviceDisablePeerAccess)(int peer);
__GPU_CALL(DeviceSynchronize)(void);
__GPU_CALL(DeviceReset)(void);
__GPU_CALL(DriverGetVersion)(int *version);
__GPU_CALL(RuntimeGetVersion)(int *version);
__GPU_CALL(ProfilerStart)(void);
__GPU_CALL(ProfilerStop)(void);

// Allocation.
__GPU_CALL(Malloc)(void **pointer, size_t size);
__GPU_CALL(MallocAsync)(void **pointer, size_t size, __GPU(Stream_t) stream) __GPU_QUEUED_IN_CUDA(MallocAsync);
__GPU_CALL(MallocPitch)(void **pointer, size_t *pitch, size_t width, size_t height);
__GPU_CALL(Malloc3D)(__GPU(PitchedPtr) *pointer, __GPU(Extent) extent);
__GPU_CALL(MallocManaged)(void **pointer, size_t size, unsigned int flags __GPU_DEFAULT(__GPU(MemAttachGlobal)));
__GPU_CALL(Free)(void *pointer);
__GPU_CALL(FreeAsync)(void *pointer, __GPU(Stream_t) stream) __GPU_QUEUED_IN_CUDA(FreeAsync);
__GPU_CALL(MallocHost)(void **pointer, size_t size);
__GPU_CALL(HostAlloc)(void **pointer, size_t size, unsigned int flags);
__GPU_CALL(FreeHost)(void *pointer);
__GPU_CALL(HostRegister)(void *pointer, size_t size, unsigned int flags);
__GPU_CALL(HostUnregister)(void *pointer);
__GPU_CALL(HostGetDevicePointer)(void **on_device, void *on_host, unsigned int flags);
__GPU_CALL(HostGetFlags)(unsigned int *flags, void *on_host);
__GPU_CALL(PointerGetAttributes)(__GPU_POINTER_ATTRIBUTES *attributes, const void *pointer)
    __GPU_POINTER_SYMBOL;
__GPU_CALL(MemGetInfo)(size_t *available, size_t *total);

// Copies and fills.
__GPU_CALL(Memcpy)(void *to, const void *from, size_t size, __GPU(MemcpyKind) kind) __GPU_BLOCKING(Memcpy);
__GPU_CALL(MemcpyAsync)(void *to, const void *from, size_t size, __GPU(MemcpyKind) kind,
                        __GPU(Stream_t) stream __GPU_DEFAULT(0)) __GPU_QUEUED(MemcpyAsync);
__GPU_CALL(Memcpy2D)(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                     __GPU(MemcpyKind) kind) __GPU_BLOCKING(Memcpy2D);
__GPU_CALL(Memcpy2DAsync)(void *to, size_t to_pitch, const void *from, size_t from_pitch, size_t width, size_t height,
                          __GPU(MemcpyKind) kind, __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED_SINCE_ROCM_5_3(Memcpy2DAsync);
__GPU_CALL(Memcpy3D)(const __GPU(Memcpy3DParms) *copy) __GPU_BLOCKING(Memcpy3D);
__GPU_CALL(Memcpy3DAsync)(const __GPU(Memcpy3DParms) *copy, __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED_SINCE_ROCM_5_3(Memcpy3DAsync);
__GPU_CALL(MemcpyPeer)(void *to, int to_device, const void *from, int from_device, size_t size);
__GPU_CALL(MemcpyPeerAsync)(void *to, int to_device, const void *from, int from_device, size_t size,
                            __GPU(Stream_t) stream __GPU_DEFAULT(0));
__GPU_CALL(Memset)(void *to, int byte, size_t size) __GPU_BLOCKING(Memset);
__GPU_CALL(MemsetAsync)(void *to, int byte, size_t size, __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED_SINCE_ROCM_5_3(MemsetAsync);
__GPU_CALL(Memset2D)(void *to, size_t pitch, int byte, size_t width, size_t height) __GPU_BLOCKING(Memset2D);
__GPU_CALL(Memset2DAsync)(void *to, size_t pitch, int byte, size_t width, size_t height,
                          __GPU(Stream_t) stream __GPU_DEFAULT(0)) __GPU_QUEUED_SINCE_ROCM_5_3(Memset2DAsync);
__GPU_CALL(Memset3D)(__GPU(PitchedPtr) to, int byte, __GPU(Extent) extent) __GPU_BLOCKING(Memset3D);
__GPU_CALL(Memset3DAsync)(__GPU(PitchedPtr) to, int byte, __GPU(Extent) extent, __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED_SINCE_ROCM_5_3(Memset3DAsync);

// Device variables, named by the address that they have on the host.
__GPU_CALL(GetSymbolAddress)(void **pointer, const void *symbol);
__GPU_CALL(GetSymbolSize)(size_t *size, const void *symbol);
__GPU_CALL(MemcpyToSymbol)(const void *symbol, const void *from, size_t size, size_t offset __GPU_DEFAULT(0),
                           __GPU(MemcpyKind) kind __GPU_DEFAULT(__GPU(MemcpyHostToDevice)))
    __GPU_BLOCKING(MemcpyToSymbol);
__GPU_CALL(MemcpyFromSymbol)(void *to, const void *symbol, size_t size, size_t offset __GPU_DEFAULT(0),
                             __GPU(MemcpyKind) kind __GPU_DEFAULT(__GPU(MemcpyDeviceToHost)))
    __GPU_BLOCKING(MemcpyFromSymbol);
__GPU_CALL(MemcpyToSymbolAsync)(const void *symbol, const void *from, size_t size, size_t offset,
                                __GPU(MemcpyKind) kind, __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED_SINCE_ROCM_5_3(MemcpyToSymbolAsync);
__GPU_CALL(MemcpyFromSymbolAsync)(void *to, const void *symbol, size_t size, size_t offset, __GPU(MemcpyKind) kind,
                                  __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED_SINCE_ROCM_5_3(MemcpyFromSymbolAsync);

// Streams.
__GPU_CALL(StreamCreate)(__GPU(Stream_t) *stream);
__GPU_CALL(StreamCreateWithFlags)(__GPU(Stream_t) *stream, unsigned int flags);
__GPU_CALL(StreamCreateWithPriority)(__GPU(Stream_t) *stream, unsigned int flags, int priority);
__GPU_CALL(DeviceGetStreamPriorityRange)(int *least, int *greatest);
__GPU_CALL(StreamGetFlags)(__GPU(Stream_t) stream, unsigned int *flags) __GPU_QUEUED(StreamGetFlags);
__GPU_CALL(StreamGetPriority)(__GPU(Stream_t) stream, int *priority) __GPU_QUEUED(StreamGetPriority);
__GPU_CALL(StreamQuery)(__GPU(Stream_t) stream) __GPU_QUEUED(StreamQuery);
__GPU_CALL(StreamSynchronize)(__GPU(Stream_t) stream) __GPU_QUEUED(StreamSynchronize);
__GPU_CALL(StreamWaitEvent)(__GPU(Stream_t) stream, __GPU(Event_t) event, unsigned int flags __GPU_DEFAULT(0))
    __GPU_QUEUED(StreamWaitEvent);
__GPU_CALL(StreamAttachMemAsync)(__GPU(Stream_t) stream, void *pointer, size_t size __GPU_DEFAULT(0),
                                 unsigned int flags __GPU_DEFAULT(__GPU(MemAttachSingle)))
    __GPU_QUEUED_IN_CUDA(StreamAttachMemAsync);
__GPU_CALL(StreamAddCallback)(__GPU(Stream_t) stream, __GPU(StreamCallback_t) callback, void *data,
                              unsigned int flags) __GPU_QUEUED_SINCE_ROCM_5_3(StreamAddCallback);
__GPU_CALL(LaunchHostFunc)(__GPU(Stream_t) stream, __GPU(HostFn_t) function, void *data)
    __GPU_QUEUED_SINCE_ROCM_5_3(LaunchHostFunc);
__GPU_CALL(StreamDestroy)(__GPU(Stream_t) stream);

// Events.
__GPU_CALL(EventCreate)(__GPU(Event_t) *event);
__GPU_CALL(EventCreateWithFlags)(__GPU(Event_t) *event, unsigned int flags);
__GPU_CALL(EventRecord)(__GPU(Event_t) event, __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED_SINCE_ROCM_5_3(EventRecord);
__GPU_CALL(EventQuery)(__GPU(Event_t) event);
__GPU_CALL(EventSynchronize)(__GPU(Event_t) event);
__GPU_CALL(EventElapsedTime)(float *milliseconds, __GPU(Event_t) start, __GPU(Event_t) end);
__GPU_CALL(EventDestroy)(__GPU(Event_t) event);

// Kernels, named by the address that they have on the host.
__GPU_CALL(LaunchKernel)(const void *kernel, dim3 grid, dim3 block, void **arguments,
                         size_t shared_bytes __GPU_DEFAULT(0), __GPU(Stream_t) stream __GPU_DEFAULT(0))
    __GPU_QUEUED(LaunchKernel);
__GPU_CALL(FuncGetAttributes)(__GPU(FuncAttributes) *attributes, const void *kernel);
__GPU_CALL(FuncSetAttribute)(const void *kernel, __GPU(FuncAttribute) attribute, int value);
__GPU_CALL(FuncSetCacheConfig)(const void *kernel, __GPU_CACHE preference);
__GPU_CALL(FuncSetSharedMemConfig)(const void *kernel, __GPU(SharedMemConfig) banks);
__GPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessor)(int *blocks, const void *kernel, int block_size,
                                                      size_t shared_bytes);
__GPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessorWithFlags)(int *blocks, const void *kernel, int block_size,
                                                               size_t shared_bytes, unsigned int flags);

__CHEVRONC_END_C

#undef __GPU_CALL
