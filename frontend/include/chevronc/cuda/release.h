// Which release of CUDA the headers follow. The compiler names it when the program will link NVIDIA's runtime.
// chevronc's own runtime has the layouts of 12.6, and takes source that was written for any release.
#pragma once

#ifdef __CHEVRONC_CUDA_RELEASE
#define CUDART_VERSION __CHEVRONC_CUDA_RELEASE
#define __CHEVRONC_CUDA_SINCE(major, minor) (CUDART_VERSION >= major * 1000 + minor * 10)
#define __CHEVRONC_CUDA_BEFORE(major, minor) (!__CHEVRONC_CUDA_SINCE(major, minor))
#else
#define CUDART_VERSION 12060
#define __CHEVRONC_CUDA_SINCE(major, minor) 1
#define __CHEVRONC_CUDA_BEFORE(major, minor) 1
#endif
