// The fast approximations of the math functions.
#pragma once

#include <chevronc/qualifiers.h>
#include <math.h>

// The approximations may be less accurate than the library's functions, and here they are not.
__CHEVRONC_DEVICE float __sinf(float x) { return sinf(x); }
__CHEVRONC_DEVICE float __cosf(float x) { return cosf(x); }
__CHEVRONC_DEVICE float __tanf(float x) { return tanf(x); }
__CHEVRONC_DEVICE float __expf(float x) { return expf(x); }
__CHEVRONC_DEVICE float __exp10f(float x) { return exp10f(x); }
__CHEVRONC_DEVICE float __logf(float x) { return logf(x); }
__CHEVRONC_DEVICE float __log2f(float x) { return log2f(x); }
__CHEVRONC_DEVICE float __log10f(float x) { return log10f(x); }
__CHEVRONC_DEVICE float __powf(float x, float y) { return powf(x, y); }
__CHEVRONC_DEVICE float __fdividef(float x, float y) { return x / y; }
__CHEVRONC_DEVICE void __sincosf(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }
