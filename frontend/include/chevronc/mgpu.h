// MLIR's GPU runtime interface, as chevronc's runtime implements it.
//
// The functions return no codes. After an error they print a line on standard error, and a handle is null.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct mgpuModule_st *mgpuModule;
typedef struct mgpuFunction_st *mgpuFunction;
typedef struct mgpuStream_st *mgpuStream;

// Takes an image as it is, or a collection of <chevronc/images.h> with the size of that struct.
mgpuModule mgpuModuleLoad(const void *image, size_t size);
// Takes PTX or SPIR-V with a zero byte after it, which the size counts.
mgpuModule mgpuModuleLoadJIT(const void *image, int optimization_level, size_t size);
void mgpuModuleUnload(mgpuModule module);
mgpuFunction mgpuModuleGetFunction(mgpuModule module, const char *name);

// `arguments` and `extra` are those of cuLaunchKernel. The image knows how many arguments there are.
void mgpuLaunchKernel(mgpuFunction function, intptr_t grid_x, intptr_t grid_y, intptr_t grid_z, intptr_t block_x,
                      intptr_t block_y, intptr_t block_z, int32_t shared_bytes, mgpuStream stream, void **arguments,
                      void **extra, size_t argument_count);

mgpuStream mgpuStreamCreate(void);
void mgpuStreamSynchronize(mgpuStream stream);
void mgpuStreamDestroy(mgpuStream stream);

// The host can reach this memory whatever `is_host_shared` says.
void *mgpuMemAlloc(uint64_t size, mgpuStream stream, bool is_host_shared);
void mgpuMemFree(void *pointer, mgpuStream stream);
void mgpuMemcpy(void *to, const void *from, size_t size, mgpuStream stream);

#ifdef __cplusplus
}
#endif
