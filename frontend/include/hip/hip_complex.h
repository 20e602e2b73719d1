// HIP's complex numbers. Each function rounds as AMD's does. The operators are those of vectors, as in recent ROCm.
#pragma once

#include <chevronc/complex_numbers.h>

__CHEVRONC_COMPLEX_NUMBERS(hip)

#define __CHEVRONC_HIP_COMPLEX(Complex, T, suffix)                                               \
  __CHEVRONC_COMPLEX Complex hipCfma##suffix(Complex a, Complex b, Complex c) {                  \
    return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.y * b.x + c.y + a.x * b.y);             \
  }                                                                                              \
  __CHEVRONC_COMPLEX T hipCsqabs##suffix(Complex z) { return z.x * z.x + z.y * z.y; }            \
  __CHEVRONC_COMPLEX T hipCabs##suffix(Complex z) { return sqrt##suffix(hipCsqabs##suffix(z)); } \
  __CHEVRONC_COMPLEX Complex hipCdiv##suffix(Complex a, Complex b) {                             \
    Complex product = hipCmul##suffix(a, hipConj##suffix(b));                                    \
    return make_##Complex(product.x / hipCsqabs##suffix(b), product.y / hipCsqabs##suffix(b));   \
  }

__CHEVRONC_HIP_COMPLEX(hipFloatComplex, float, f)
__CHEVRONC_HIP_COMPLEX(hipDoubleComplex, double, )

#undef __CHEVRONC_HIP_COMPLEX
