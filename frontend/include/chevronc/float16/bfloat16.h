// The upper half of a float. The struct has the name that its dialect mangles.
#pragma once

#include <chevronc/float16/format.h>
#include <chevronc/runtime.h>
#include <chevronc/vectors.h>

#ifdef __HIP__
#define __ONE __hip_bfloat16
#define __TWO __hip_bfloat162
#define __RAW __hip_bfloat16_raw
#else
#define __ONE __nv_bfloat16
#define __TWO __nv_bfloat162
#define __RAW __nv_bfloat16_raw
#endif
#define __FORMAT __chevronc_format16<7>
#define __NAME(before, after) before##bfloat16##after
#define __TWICE __bfloat162bfloat162
#include <chevronc/float16/types.h>

#ifndef __HIP__
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
