// Which release of ROCm the headers follow. The compiler names it when the program will link AMD's runtime.
// chevronc's own runtime has the layouts of 6.3, and takes source that was written for any release.
#pragma once

#ifdef __CHEVRONC_HIP_MAJOR
#define HIP_VERSION_MAJOR __CHEVRONC_HIP_MAJOR
#define HIP_VERSION_MINOR __CHEVRONC_HIP_MINOR
#define __CHEVRONC_HIP_SINCE(major, minor) (HIP_VERSION >= major * 10000000 + minor * 100000)
#define __CHEVRONC_HIP_BEFORE(major, minor) (!__CHEVRONC_HIP_SINCE(major, minor))
#else
#define HIP_VERSION_MAJOR 6
#define HIP_VERSION_MINOR 3
#define __CHEVRONC_HIP_SINCE(major, minor) 1
#define __CHEVRONC_HIP_BEFORE(major, minor) 1
#endif

#define HIP_VERSION_PATCH 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000 + HIP_VERSION_PATCH)
