// What every CUDA or HIP source has without asking: the device's functions, and the C headers that the vendors'
// runtime headers bring with them, which half of all programs rely on.
#pragma once

#if defined(__CUDA__) || defined(__HIP__)
// First, so that `using ::printf` and its like in the headers below name the device's overloads too.
#include <chevronc/device/library.h>

#include <assert.h>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>

#include <chevronc/device/atomics.h>
#include <chevronc/device/bits.h>
#include <chevronc/device/floats.h>
#include <chevronc/device/math.h>
#include <chevronc/device/warp.h>
#include <chevronc/std/algorithm/min_max.h>
#endif
