// The runtime API that CUDA and HIP have in common, spelled by the macros that the including header has defined:
//
//   __GPU(Name), __GPU_MAKE(Name)     cudaName and make_cudaName, or hipName and make_hipName
//   __GPU_OWN_ERRORS and its like     the enumerators that only one of them has
//   __GPU_PROPERTIES and the others   types and enumerators whose names differ by more than the prefix
//   __GPU_PROPERTIES_SYMBOL and kin   the symbol of a function whose struct has changed between releases
//   __GPU_BLOCKING, __GPU_QUEUED...   the symbol of a function without a stream or with one, which is another when each
//                                     thread has a default stream of its own. __GPU_IS_PER_THREAD says so
//   __GPU_OWN_FUNCTIONS               the header with the functions that only one of them has

#ifdef __cplusplus
#define __GPU_DEFAULT(value) = value
#else
#define __GPU_DEFAULT(value)
#endif

// A linker keeps one copy of each instance of a template, so those that name other symbols need other names.
#if __GPU_IS_PER_THREAD
#define __GPU_STREAM_TAG __attribute__((abi_tag("per_thread")))
#else
#define __GPU_STREAM_TAG
#endif

#include <chevronc/api/types.h>
#include <chevronc/api/functions.h>
#include __GPU_OWN_FUNCTIONS
#ifdef __cplusplus
extern "C++" {
#include <chevronc/api/overloads.h>
}
#endif

#undef __GPU
#undef __GPU_MAKE
#undef __GPU_DEFAULT
#undef __GPU_OWN_ERRORS
#undef __GPU_OWN_LIMITS
#undef __GPU_OWN_ADVICE
#undef __GPU_OWN_FUNCTIONS
#undef __GPU_ERROR_TAG
#undef __GPU_PROPERTIES
#undef __GPU_ATTRIBUTE
#undef __GPU_POINTER_ATTRIBUTES
#undef __GPU_LIMIT
#undef __GPU_CACHE
#undef __GPU_WARP_SIZE
#undef __GPU_MULTIPROCESSORS
#undef __GPU_CHOICE_SYMBOL
#undef __GPU_PROPERTIES_SYMBOL
#undef __GPU_POINTER_SYMBOL
#undef __GPU_IS_PER_THREAD
#undef __GPU_STREAM_TAG
#undef __GPU_BLOCKING
#undef __GPU_QUEUED
#undef __GPU_QUEUED_SINCE_ROCM_5_3
#undef __GPU_QUEUED_IN_CUDA
