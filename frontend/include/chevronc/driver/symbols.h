// The symbols of the driver API's functions. NVIDIA gives a function a new one whenever its meaning changes, and
// another for programs in which each thread has a default stream of its own.
#pragma once

#ifdef CUDA_API_PER_THREAD_DEFAULT_STREAM
#define __CU_BLOCKING(symbol) symbol##_ptds
#define __CU_QUEUED(symbol) symbol##_ptsz
#define __CU_QUEUED_SUFFIX "_ptsz"
#else
#define __CU_BLOCKING(symbol) symbol
#define __CU_QUEUED(symbol) symbol
#define __CU_QUEUED_SUFFIX ""
#endif

#define cuDeviceTotalMem cuDeviceTotalMem_v2
#define cuDevicePrimaryCtxRelease cuDevicePrimaryCtxRelease_v2
#define cuDevicePrimaryCtxReset cuDevicePrimaryCtxReset_v2
#define cuDevicePrimaryCtxSetFlags cuDevicePrimaryCtxSetFlags_v2
#define cuCtxDestroy cuCtxDestroy_v2
#define cuCtxPushCurrent cuCtxPushCurrent_v2
#define cuCtxPopCurrent cuCtxPopCurrent_v2
#define cuModuleGetGlobal cuModuleGetGlobal_v2
#define cuMemGetInfo cuMemGetInfo_v2
#define cuMemAlloc cuMemAlloc_v2
#define cuMemAllocPitch cuMemAllocPitch_v2
#define cuMemFree cuMemFree_v2
#define cuMemGetAddressRange cuMemGetAddressRange_v2
#define cuMemAllocHost cuMemAllocHost_v2
#define cuMemHostRegister cuMemHostRegister_v2
#define cuMemHostGetDevicePointer cuMemHostGetDevicePointer_v2
#define cuStreamDestroy cuStreamDestroy_v2
#define cuEventDestroy cuEventDestroy_v2

#define cuMemcpy __CU_BLOCKING(cuMemcpy)
#define cuMemcpyHtoD __CU_BLOCKING(cuMemcpyHtoD_v2)
#define cuMemcpyDtoH __CU_BLOCKING(cuMemcpyDtoH_v2)
#define cuMemcpyDtoD __CU_BLOCKING(cuMemcpyDtoD_v2)
#define cuMemcpyPeer __CU_BLOCKING(cuMemcpyPeer)
#define cuMemcpy2D __CU_BLOCKING(cuMemcpy2D_v2)
#define cuMemcpy2DUnaligned __CU_BLOCKING(cuMemcpy2DUnaligned_v2)
#define cuMemcpy3D __CU_BLOCKING(cuMemcpy3D_v2)
#define cuMemsetD8 __CU_BLOCKING(cuMemsetD8_v2)
#define cuMemsetD16 __CU_BLOCKING(cuMemsetD16_v2)
#define cuMemsetD32 __CU_BLOCKING(cuMemsetD32_v2)
#define cuMemsetD2D8 __CU_BLOCKING(cuMemsetD2D8_v2)
#define cuMemsetD2D16 __CU_BLOCKING(cuMemsetD2D16_v2)
#define cuMemsetD2D32 __CU_BLOCKING(cuMemsetD2D32_v2)

#define cuMemAllocAsync __CU_QUEUED(cuMemAllocAsync)
#define cuMemFreeAsync __CU_QUEUED(cuMemFreeAsync)
#define cuMemcpyAsync __CU_QUEUED(cuMemcpyAsync)
#define cuMemcpyHtoDAsync __CU_QUEUED(cuMemcpyHtoDAsync_v2)
#define cuMemcpyDtoHAsync __CU_QUEUED(cuMemcpyDtoHAsync_v2)
#define cuMemcpyDtoDAsync __CU_QUEUED(cuMemcpyDtoDAsync_v2)
#define cuMemcpyPeerAsync __CU_QUEUED(cuMemcpyPeerAsync)
#define cuMemcpy2DAsync __CU_QUEUED(cuMemcpy2DAsync_v2)
#define cuMemcpy3DAsync __CU_QUEUED(cuMemcpy3DAsync_v2)
#define cuMemsetD8Async __CU_QUEUED(cuMemsetD8Async)
#define cuMemsetD16Async __CU_QUEUED(cuMemsetD16Async)
#define cuMemsetD32Async __CU_QUEUED(cuMemsetD32Async)
#define cuMemsetD2D8Async __CU_QUEUED(cuMemsetD2D8Async)
#define cuMemsetD2D16Async __CU_QUEUED(cuMemsetD2D16Async)
#define cuMemsetD2D32Async __CU_QUEUED(cuMemsetD2D32Async)
#define cuStreamAttachMemAsync __CU_QUEUED(cuStreamAttachMemAsync)
#define cuStreamGetFlags __CU_QUEUED(cuStreamGetFlags)
#define cuStreamGetPriority __CU_QUEUED(cuStreamGetPriority)
#define cuStreamGetId __CU_QUEUED(cuStreamGetId)
#define cuStreamGetCtx __CU_QUEUED(cuStreamGetCtx)
#define cuStreamQuery __CU_QUEUED(cuStreamQuery)
#define cuStreamSynchronize __CU_QUEUED(cuStreamSynchronize)
#define cuStreamWaitEvent __CU_QUEUED(cuStreamWaitEvent)
#define cuStreamAddCallback __CU_QUEUED(cuStreamAddCallback)
#define cuEventRecord __CU_QUEUED(cuEventRecord)
#define cuEventRecordWithFlags __CU_QUEUED(cuEventRecordWithFlags)
#define cuLaunchKernel __CU_QUEUED(cuLaunchKernel)
#define cuLaunchHostFunc __CU_QUEUED(cuLaunchHostFunc)
#define cuMemPrefetchAsync_v2 __CU_QUEUED(cuMemPrefetchAsync_v2)

// CUDA 13 gave these names to later forms. Where those take one more argument, the count tells which a program means.
#define __CU_SIXTH(first, second, third, fourth, fifth, sixth, ...) sixth
#define cuCtxCreate(...) __CU_SIXTH(__VA_ARGS__, , cuCtxCreate_v4, cuCtxCreate_v2, , , )(__VA_ARGS__)
#if CUDA_VERSION >= 13000
#define cuEventElapsedTime cuEventElapsedTime_v2
#define cuMemAdvise cuMemAdvise_v2
#define cuMemPrefetchAsync cuMemPrefetchAsync_v2
#else
#define cuMemPrefetchAsync(...) __CU_SIXTH(__VA_ARGS__, cuMemPrefetchAsync_v2, cuMemPrefetchAsync, , , , )(__VA_ARGS__)
#endif
