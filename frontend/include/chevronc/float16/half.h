// IEEE 754's binary16.
#pragma once

#include <chevronc/float16/format.h>
#include <chevronc/runtime.h>
#include <chevronc/vectors.h>

#define __ONE __half
#define __TWO __half2
#define __RAW __half_raw
#define __FORMAT __chevronc_format16<10>
#define __NAME(before, after) before##half##after
#define __TWICE __half2half2
#include <chevronc/float16/types.h>

typedef __half half;
typedef __half2 half2;
