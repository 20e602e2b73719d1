// What every translation unit starts with, in C as in C++. The built-in functions need no declarations.
#pragma once

#if defined(__CUDA__) || defined(__HIP__)
#define __CHEVRONC_BOTH_SIDES __attribute__((host, device))
#else
#define __CHEVRONC_BOTH_SIDES
#endif

#ifdef __cplusplus
#define __CHEVRONC_BEGIN_C extern "C" {
#define __CHEVRONC_END_C }
#else
#define __CHEVRONC_BEGIN_C
#define __CHEVRONC_END_C
#endif

#ifdef __cplusplus
#include <chevronc/language_support.h>
#endif
