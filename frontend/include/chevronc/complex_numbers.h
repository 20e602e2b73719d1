// What CUDA's and HIP's complex numbers share. They are vectors of two, for C and C++ on both sides.
#pragma once

#include <chevronc/qualifiers.h>
#include <chevronc/vectors.h>
#include <math.h>

#define __CHEVRONC_COMPLEX static __CHEVRONC_HOST_DEVICE

#define __CHEVRONC_COMPLEX_ARITHMETIC(vendor, Complex, T, suffix)                                                \
  typedef T##2 Complex;                                                                                          \
  __CHEVRONC_COMPLEX Complex make_##Complex(T real, T imaginary) { return make_##T##2(real, imaginary); }        \
  __CHEVRONC_COMPLEX T vendor##Creal##suffix(Complex z) { return z.x; }                                          \
  __CHEVRONC_COMPLEX T vendor##Cimag##suffix(Complex z) { return z.y; }                                          \
  __CHEVRONC_COMPLEX Complex vendor##Conj##suffix(Complex z) { return make_##Complex(z.x, -z.y); }               \
  __CHEVRONC_COMPLEX Complex vendor##Cadd##suffix(Complex a, Complex b) {                                        \
    return make_##Complex(a.x + b.x, a.y + b.y);                                                                 \
  }                                                                                                              \
  __CHEVRONC_COMPLEX Complex vendor##Csub##suffix(Complex a, Complex b) {                                        \
    return make_##Complex(a.x - b.x, a.y - b.y);                                                                 \
  }                                                                                                              \
  __CHEVRONC_COMPLEX Complex vendor##Cmul##suffix(Complex a, Complex b) {                                        \
    return make_##Complex(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);                                         \
  }

#define __CHEVRONC_COMPLEX_NUMBERS(vendor)                                                                       \
  __CHEVRONC_COMPLEX_ARITHMETIC(vendor, vendor##FloatComplex, float, f)                                          \
  __CHEVRONC_COMPLEX_ARITHMETIC(vendor, vendor##DoubleComplex, double, )                                         \
  typedef float2 vendor##Complex;                                                                                \
  __CHEVRONC_COMPLEX float2 make_##vendor##Complex(float real, float imaginary) {                                \
    return make_float2(real, imaginary);                                                                         \
  }                                                                                                              \
  __CHEVRONC_COMPLEX double2 vendor##ComplexFloatToDouble(float2 z) { return make_double2(z.x, z.y); }           \
  __CHEVRONC_COMPLEX float2 vendor##ComplexDoubleToFloat(double2 z) { return make_float2((float)z.x, (float)z.y); }
