// What every CUDA or HIP source has without asking: the device's functions, and the C and C++ headers that the vendors'
// runtime headers bring with them, which half of all programs rely on.
#pragma once

#if defined(__CUDA__) || defined(__HIP__)
// First, so that `using ::printf` and its like in the headers below name the device's overloads too.
#include <chevronc/device/libm.h>
#include <chevronc/device/library.h>
#include <chevronc/device/libstdcxx.h>

#include <assert.h>
#include <math.h>

// Source that is compiled at run time may define the names of these headers itself.
#ifdef __CHEVRONC_BARE_PRELUDE
#include <chevronc/device/bare.h>
#else
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#endif

#if __has_include(<bits/c++config.h>)
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <new>
#include <type_traits>
#include <utility>
#else
#include <chevronc/math_overloads.h>
#endif

#include <chevronc/device/atomics.h>
#include <chevronc/device/bits.h>
#include <chevronc/device/floats.h>
#include <chevronc/device/hints.h>
#include <chevronc/device/math.h>
#include <chevronc/device/fast_math.h>
#include <chevronc/device/simd.h>
#include <chevronc/device/warp.h>

#ifdef __HIP__
#include <chevronc/device/amd.h>
#else
#include <chevronc/device/nvidia.h>
#include <chevronc/device/round_mode.h>
#endif
#endif
