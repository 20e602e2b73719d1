// The fields with which CUDA's device properties start, and since ROCm 6 also HIP's. This file is read inside the
// struct. `__GPU_OLD(field)` stands for a field that CUDA 13 has removed.

char name[256];
__GPU_UUID uuid;
char luid[8];
unsigned int luidDeviceNodeMask;
size_t totalGlobalMem, sharedMemPerBlock;
int regsPerBlock, warpSize;
size_t memPitch;
int maxThreadsPerBlock, maxThreadsDim[3], maxGridSize[3];
__GPU_OLD(clockRate)
size_t totalConstMem;
int major, minor;
size_t textureAlignment, texturePitchAlignment;
__GPU_OLD(deviceOverlap)
int multiProcessorCount;
__GPU_OLD(kernelExecTimeoutEnabled)
int integrated, canMapHostMemory;
__GPU_OLD(computeMode)
int maxTexture1D, maxTexture1DMipmap;
__GPU_OLD(maxTexture1DLinear)
int maxTexture2D[2], maxTexture2DMipmap[2], maxTexture2DLinear[3], maxTexture2DGather[2];
int maxTexture3D[3], maxTexture3DAlt[3], maxTextureCubemap;
int maxTexture1DLayered[2], maxTexture2DLayered[3], maxTextureCubemapLayered[2];
int maxSurface1D, maxSurface2D[2], maxSurface3D[3], maxSurface1DLayered[2], maxSurface2DLayered[3];
int maxSurfaceCubemap, maxSurfaceCubemapLayered[2];
size_t surfaceAlignment;
int concurrentKernels, ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, asyncEngineCount, unifiedAddressing;
__GPU_OLD(memoryClockRate)
int memoryBusWidth, l2CacheSize, persistingL2CacheMaxSize;
int maxThreadsPerMultiProcessor, streamPrioritiesSupported, globalL1CacheSupported, localL1CacheSupported;
size_t sharedMemPerMultiprocessor;
int regsPerMultiprocessor, managedMemory, isMultiGpuBoard, multiGpuBoardGroupID, hostNativeAtomicSupported;
__GPU_OLD(singleToDoublePrecisionPerfRatio)
int pageableMemoryAccess, concurrentManagedAccess, computePreemptionSupported;
int canUseHostPointerForRegisteredMem, cooperativeLaunch;
__GPU_OLD(cooperativeMultiDeviceLaunch)
size_t sharedMemPerBlockOptin;
int pageableMemoryAccessUsesHostPageTables, directManagedMemAccessFromHost;
int maxBlocksPerMultiProcessor, accessPolicyMaxWindowSize;
size_t reservedSharedMemPerBlock;

#undef __GPU_UUID
#undef __GPU_OLD
