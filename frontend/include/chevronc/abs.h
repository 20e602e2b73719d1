// The overloads of abs() that <stdlib.h> and <math.h> share in C++. The one for `int` is glibc's.
#pragma once

#include <chevronc/qualifiers.h>

extern "C++" {
__CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE long abs(long x) { return x < 0 ? -x : x; }
__CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE long long abs(long long x) { return x < 0 ? -x : x; }
__CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE float abs(float x) { return __builtin_fabsf(x); }
__CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE double abs(double x) { return __builtin_fabs(x); }
__CHEVRONC_REPLACEABLE inline long double abs(long double x) { return x <= 0 ? 0 - x : x; }
}
