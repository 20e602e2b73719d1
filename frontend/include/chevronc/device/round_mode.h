// CUDA's forms of the functions of floats.h that take the rounding as an argument, or work on pairs.
#pragma once

#include <chevronc/device/floats.h>
#include <chevronc/vectors.h>

enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

// Programs often have functions of their own with these short names.
#define __CHEVRONC_BY_MODE(Result, name, parameters, ...)           \
  __CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE Result name parameters { \
    return mode == cudaRoundZero     ? __##name##_rz(__VA_ARGS__)   \
           : mode == cudaRoundPosInf ? __##name##_ru(__VA_ARGS__)   \
           : mode == cudaRoundMinInf ? __##name##_rd(__VA_ARGS__)   \
                                     : __##name##_rn(__VA_ARGS__);  \
  }

__CHEVRONC_BY_MODE(double, fma, (double x, double y, double z, cudaRoundMode mode), x, y, z)
__CHEVRONC_BY_MODE(double, dadd, (double x, double y, cudaRoundMode mode = cudaRoundNearest), x, y)
__CHEVRONC_BY_MODE(double, dsub, (double x, double y, cudaRoundMode mode = cudaRoundNearest), x, y)
__CHEVRONC_BY_MODE(double, dmul, (double x, double y, cudaRoundMode mode = cudaRoundNearest), x, y)
__CHEVRONC_BY_MODE(int, double2int, (double x, cudaRoundMode mode = cudaRoundZero), x)
__CHEVRONC_BY_MODE(unsigned int, double2uint, (double x, cudaRoundMode mode = cudaRoundZero), x)
__CHEVRONC_BY_MODE(long long, double2ll, (double x, cudaRoundMode mode = cudaRoundZero), x)
__CHEVRONC_BY_MODE(unsigned long long, double2ull, (double x, cudaRoundMode mode = cudaRoundZero), x)
__CHEVRONC_BY_MODE(double, ll2double, (long long x, cudaRoundMode mode = cudaRoundNearest), x)
__CHEVRONC_BY_MODE(double, ull2double, (unsigned long long x, cudaRoundMode mode = cudaRoundNearest), x)

// These are exact.
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE double int2double(int x, cudaRoundMode = cudaRoundNearest) { return x; }
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE double uint2double(unsigned x, cudaRoundMode = cudaRoundNearest) { return x; }
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE double float2double(float x, cudaRoundMode = cudaRoundNearest) { return x; }

#define __CHEVRONC_PAIRS(suffix)                                           \
  __CHEVRONC_DEVICE float2 __fadd2##suffix(float2 a, float2 b) {           \
    return {__fadd##suffix(a.x, b.x), __fadd##suffix(a.y, b.y)};           \
  }                                                                        \
  __CHEVRONC_DEVICE float2 __fmul2##suffix(float2 a, float2 b) {           \
    return {__fmul##suffix(a.x, b.x), __fmul##suffix(a.y, b.y)};           \
  }                                                                        \
  __CHEVRONC_DEVICE float2 __ffma2##suffix(float2 a, float2 b, float2 c) { \
    return {__fmaf##suffix(a.x, b.x, c.x), __fmaf##suffix(a.y, b.y, c.y)}; \
  }

__CHEVRONC_PAIRS(_rn)
__CHEVRONC_PAIRS(_rz)
__CHEVRONC_PAIRS(_ru)
__CHEVRONC_PAIRS(_rd)

#undef __CHEVRONC_BY_MODE
#undef __CHEVRONC_PAIRS
