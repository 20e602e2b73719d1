// CUDA's complex numbers. Each function rounds as NVIDIA's does.
#pragma once

#include <chevronc/complex_numbers.h>

__CHEVRONC_COMPLEX_NUMBERS(cu)

// The quotient and the magnitude scale their operands, so that no square overflows.
#define __CHEVRONC_CUDA_COMPLEX(Complex, T, suffix)                                              \
  __CHEVRONC_COMPLEX Complex cuCfma##suffix(Complex a, Complex b, Complex c) {                   \
    return make_##Complex(a.x * b.x + c.x - a.y * b.y, a.x * b.y + c.y + a.y * b.x);             \
  }                                                                                              \
  __CHEVRONC_COMPLEX Complex cuCdiv##suffix(Complex a, Complex b) {                              \
    T scale = 1 / (fabs##suffix(b.x) + fabs##suffix(b.y));                                       \
    a = make_##Complex(a.x * scale, a.y * scale);                                                \
    b = make_##Complex(b.x * scale, b.y * scale);                                                \
    T reciprocal = 1 / (b.x * b.x + b.y * b.y);                                                  \
    Complex product = cuCmul##suffix(a, cuConj##suffix(b));                                      \
    return make_##Complex(product.x * reciprocal, product.y * reciprocal);                       \
  }                                                                                              \
  __CHEVRONC_COMPLEX T cuCabs##suffix(Complex z) {                                               \
    T x = fabs##suffix(z.x), y = fabs##suffix(z.y), larger = x > y ? x : y;                      \
    if (larger == 0 || larger == INFINITY) return x + y;                                         \
    T ratio = (x > y ? y : x) / larger;                                                          \
    return larger * sqrt##suffix(1 + ratio * ratio);                                             \
  }

__CHEVRONC_CUDA_COMPLEX(cuFloatComplex, float, f)
__CHEVRONC_CUDA_COMPLEX(cuDoubleComplex, double, )

#undef __CHEVRONC_CUDA_COMPLEX
