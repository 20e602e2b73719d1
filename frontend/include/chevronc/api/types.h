// The types and constants that the two runtime APIs have in common.
// This file has no guard: it is read once for each API, and `__GPU(Name)` stands for `cudaName` or `hipName`.

typedef enum __GPU_ERROR_TAG {
  __GPU(Success) = 0,
  __GPU(ErrorInvalidValue) = 1,
  __GPU(ErrorMemoryAllocation) = 2,
  __GPU(ErrorInitializationError) = 3,
  __GPU(ErrorProfilerDisabled) = 5,
  __GPU(ErrorInvalidConfiguration) = 9,
  __GPU(ErrorInvalidPitchValue) = 12,
  __GPU(ErrorInvalidSymbol) = 13,
  __GPU(ErrorInvalidDevicePointer) = 17,
  __GPU(ErrorInvalidMemcpyDirection) = 21,
  __GPU(ErrorInsufficientDriver) = 35,
  __GPU(ErrorMissingConfiguration) = 52,
  __GPU(ErrorPriorLaunchFailure) = 53,
  __GPU(ErrorInvalidDeviceFunction) = 98,
  __GPU(ErrorNoDevice) = 100,
  __GPU(ErrorInvalidDevice) = 101,
  __GPU(ErrorUnsupportedLimit) = 215,
  __GPU(ErrorPeerAccessUnsupported) = 217,
  __GPU(ErrorFileNotFound) = 301,
  __GPU(ErrorSharedObjectSymbolNotFound) = 302,
  __GPU(ErrorOperatingSystem) = 304,
  __GPU(ErrorInvalidResourceHandle) = 400,
  __GPU(ErrorIllegalState) = 401,
  __GPU(ErrorNotReady) = 600,
  __GPU(ErrorIllegalAddress) = 700,
  __GPU(ErrorLaunchOutOfResources) = 701,
  __GPU(ErrorPeerAccessAlreadyEnabled) = 704,
  __GPU(ErrorPeerAccessNotEnabled) = 705,
  __GPU(ErrorSetOnActiveProcess) = 708,
  __GPU(ErrorContextIsDestroyed) = 709,
  __GPU(ErrorAssert) = 710,
  __GPU(ErrorHostMemoryAlreadyRegistered) = 712,
  __GPU(ErrorHostMemoryNotRegistered) = 713,
  __GPU(ErrorLaunchFailure) = 719,
  __GPU(ErrorCooperativeLaunchTooLarge) = 720,
  __GPU(ErrorNotSupported) = 801,
  __GPU(ErrorUnknown) = 999,
  __GPU_OWN_ERRORS
} __GPU(Error_t);

// Memory.
typedef enum __GPU(MemcpyKind) {
  __GPU(MemcpyHostToHost) = 0,
  __GPU(MemcpyHostToDevice) = 1,
  __GPU(MemcpyDeviceToHost) = 2,
  __GPU(MemcpyDeviceToDevice) = 3,
  __GPU(MemcpyDefault) = 4
} __GPU(MemcpyKind);

typedef enum __GPU(MemoryAdvise) {
  __GPU(MemAdviseSetReadMostly) = 1,
  __GPU(MemAdviseUnsetReadMostly) = 2,
  __GPU(MemAdviseSetPreferredLocation) = 3,
  __GPU(MemAdviseUnsetPreferredLocation) = 4,
  __GPU(MemAdviseSetAccessedBy) = 5,
  __GPU(MemAdviseUnsetAccessedBy) = 6,
  __GPU_OWN_ADVICE
} __GPU(MemoryAdvise);

typedef enum __GPU(MemLocationType) {
  __GPU(MemLocationTypeInvalid) = 0,
  __GPU(MemLocationTypeNone) = 0,
  __GPU(MemLocationTypeDevice) = 1,
  __GPU(MemLocationTypeHost) = 2,
  __GPU(MemLocationTypeHostNuma) = 3,
  __GPU(MemLocationTypeHostNumaCurrent) = 4
} __GPU(MemLocationType);

typedef struct __GPU(MemLocation) {
  __GPU(MemLocationType) type;
  int id;
} __GPU(MemLocation);

enum {
  __GPU(HostAllocDefault) = 0,
  __GPU(HostAllocPortable) = 1,
  __GPU(HostAllocMapped) = 2,
  __GPU(HostAllocWriteCombined) = 4
};
enum {
  __GPU(HostRegisterDefault) = 0,
  __GPU(HostRegisterPortable) = 1,
  __GPU(HostRegisterMapped) = 2,
  __GPU(HostRegisterIoMemory) = 4
};
enum { __GPU(MemAttachGlobal) = 1, __GPU(MemAttachHost) = 2, __GPU(MemAttachSingle) = 4 };

// A box of memory: its width and the x of a position are in bytes.
typedef struct __GPU(Extent) { size_t width, height, depth; } __GPU(Extent);
typedef struct __GPU(Pos) { size_t x, y, z; } __GPU(Pos);
typedef struct __GPU(PitchedPtr) { void *ptr; size_t pitch, xsize, ysize; } __GPU(PitchedPtr);
typedef struct __GPU(Array) *__GPU(Array_t);

typedef struct __GPU(Memcpy3DParms) {
  __GPU(Array_t) srcArray;
  __GPU(Pos) srcPos;
  __GPU(PitchedPtr) srcPtr;
  __GPU(Array_t) dstArray;
  __GPU(Pos) dstPos;
  __GPU(PitchedPtr) dstPtr;
  __GPU(Extent) extent;
  __GPU(MemcpyKind) kind;
} __GPU(Memcpy3DParms);

static inline __GPU(Extent) __GPU_MAKE(Extent)(size_t width, size_t height, size_t depth) {
  __GPU(Extent) extent = {width, height, depth};
  return extent;
}
static inline __GPU(Pos) __GPU_MAKE(Pos)(size_t x, size_t y, size_t z) {
  __GPU(Pos) position = {x, y, z};
  return position;
}
static inline __GPU(PitchedPtr) __GPU_MAKE(PitchedPtr)(void *pointer, size_t pitch, size_t width, size_t height) {
  __GPU(PitchedPtr) pitched = {pointer, pitch, width, height};
  return pitched;
}

// Streams and events.
enum { __GPU(StreamNonBlocking) = 1 };
enum {
  __GPU(EventDefault) = 0,
  __GPU(EventBlockingSync) = 1,
  __GPU(EventDisableTiming) = 2,
  __GPU(EventInterprocess) = 4
};
enum { __GPU(EventRecordDefault) = 0, __GPU(EventWaitDefault) = 0 };

typedef void (*__GPU(StreamCallback_t))(__GPU(Stream_t) stream, __GPU(Error_t) status, void *data);
typedef void (*__GPU(HostFn_t))(void *data);

// Devices.
enum { __GPU(CpuDeviceId) = -1, __GPU(InvalidDeviceId) = -2 };
enum {
  __GPU(DeviceScheduleAuto) = 0,
  __GPU(DeviceScheduleSpin) = 1,
  __GPU(DeviceScheduleYield) = 2,
  __GPU(DeviceScheduleBlockingSync) = 4,
  __GPU(DeviceScheduleMask) = 7,
  __GPU(DeviceMapHost) = 8,
  __GPU(DeviceLmemResizeToMax) = 16
};

typedef enum __GPU(ComputeMode) {
  __GPU(ComputeModeDefault) = 0,
  __GPU(ComputeModeExclusive) = 1,
  __GPU(ComputeModeProhibited) = 2,
  __GPU(ComputeModeExclusiveProcess) = 3
} __GPU(ComputeMode);

typedef enum __GPU_LIMIT {
  __GPU(LimitStackSize) = 0,
  __GPU(LimitPrintfFifoSize) = 1,
  __GPU(LimitMallocHeapSize) = 2,
  __GPU_OWN_LIMITS
} __GPU_LIMIT;

// Kernels.
enum { __GPU(OccupancyDefault) = 0, __GPU(OccupancyDisableCachingOverride) = 1 };

typedef enum __GPU(FuncAttribute) {
  __GPU(FuncAttributeMaxDynamicSharedMemorySize) = 8,
  __GPU(FuncAttributePreferredSharedMemoryCarveout) = 9
} __GPU(FuncAttribute);

typedef enum __GPU_CACHE {
  __GPU(FuncCachePreferNone) = 0,
  __GPU(FuncCachePreferShared) = 1,
  __GPU(FuncCachePreferL1) = 2,
  __GPU(FuncCachePreferEqual) = 3
} __GPU_CACHE;

typedef enum __GPU(SharedMemConfig) {
  __GPU(SharedMemBankSizeDefault) = 0,
  __GPU(SharedMemBankSizeFourByte) = 1,
  __GPU(SharedMemBankSizeEightByte) = 2
} __GPU(SharedMemConfig);
