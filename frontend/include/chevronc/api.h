// The runtime API that CUDA and HIP have in common, spelled by the macros that the including header has defined:
//
//   __GPU(Name), __GPU_MAKE(Name)     cudaName and make_cudaName, or hipName and make_hipName
//   __GPU_OWN_ERRORS and its like     the enumerators that only one of them has
//   __GPU_PROPERTIES and the others   types whose names differ by more than the prefix

#include <chevronc/api/types.h>
#include <chevronc/api/functions.h>
#ifdef __cplusplus
extern "C++" {
#include <chevronc/api/overloads.h>
}
#endif

#undef __GPU
#undef __GPU_MAKE
#undef __GPU_OWN_ERRORS
#undef __GPU_OWN_LIMITS
#undef __GPU_OWN_ADVICE
#undef __GPU_ERROR_TAG
#undef __GPU_PROPERTIES
#undef __GPU_ATTRIBUTE
#undef __GPU_POINTER_ATTRIBUTES
#undef __GPU_LIMIT
#undef __GPU_CACHE
