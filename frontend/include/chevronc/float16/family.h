// A 16-bit floating-point type, its pair, and their functions. This file is included once for each format, which
// first defines:
//
//   __ONE, __TWO, __RAW, __RAW2   the type, the pair, and the structs of their bits
//   __FORMAT                      a struct of format.h
//   __NAME(before, after)         the type's name within that of a function, such as __float2half_rn
//   __TWICE                       the function that makes a pair of one value
//   __BY_FORMAT(half, bfloat16)   one of its arguments
//
// and, if the program asks for it, __NO_CONVERSIONS, __NO_INTEGERS, __NO_OPERATORS and __NO_PAIR_OPERATORS.
//
// Each function ends in code that gives the bits of NVIDIA's host code on any target. Lines before that, which start
// with __PTX or __AMD, return early on a GPU that has an instruction for the job.

#define __FUNCTION __CHEVRONC_REPLACEABLE __CHEVRONC_HOST_DEVICE
#define __FROM_BITS(bits) __builtin_bit_cast(__ONE, (unsigned short)(bits))
#define __WIDEN(value) __FORMAT::widen((value).__x)
#define __NARROW(value) __FROM_BITS(__FORMAT::narrow(value))
#define __IS_NAN(value) (((value).__x & __FORMAT::magnitude) > __FORMAT::infinity)

// `since` is the first __CUDA_ARCH__ that has the instruction, and `output` is the constraint of a `Register`.
#if defined(__NVPTX__) && defined(__CUDA_ARCH__)
#define __PTX(since, Result, Register, output, text, ...) \
  if constexpr (__CUDA_ARCH__ >= since) {                 \
    Register result;                                      \
    asm(text : output(result) : __VA_ARGS__);             \
    return __builtin_bit_cast(Result, result);            \
  }
#else
#define __PTX(...)
#endif
#define __PTX_ONE(since, text, ...) __PTX(since, __ONE, unsigned short, "=h", text, __VA_ARGS__)
#define __PTX_TWO(since, text, ...) __PTX(since, __TWO, unsigned int, "=r", text, __VA_ARGS__)
#define __PTX_TYPE __BY_FORMAT(".f16", ".bf16")
#define __PTX_PAIR __BY_FORMAT(".f16x2", ".bf16x2")
#define __H(one) "h"(one.__x)
#define __R(pair) "r"(__builtin_bit_cast(unsigned int, pair))
#define __NEVER 100000

// AMD has arithmetic for `half` only. The expression sees each operand through `native`.
#if defined(__AMDGCN__) && __BY_FORMAT(1, 0)
#define __AMD(T, Native, ...)                                                   \
  const auto native = [](T value) { return __builtin_bit_cast(Native, value); }; \
  return __builtin_bit_cast(T, Native(__VA_ARGS__));
#else
#define __AMD(...)
#endif
#define __AMD_ONE(...) __AMD(__ONE, _Float16, __VA_ARGS__)
#define __AMD_TWO(...) __AMD(__TWO, _Float16_2, __VA_ARGS__)

#include <chevronc/float16/types.h>

#include <chevronc/float16/arithmetic.h>
#include <chevronc/float16/comparisons.h>
#include <chevronc/float16/conversions.h>
#include <chevronc/float16/math.h>
#include <chevronc/float16/operators.h>
#if defined(__CUDA__) || defined(__HIP__)
#include <chevronc/float16/threads.h>
#endif

#undef __FUNCTION
#undef __FROM_BITS
#undef __WIDEN
#undef __NARROW
#undef __IS_NAN
#undef __PTX
#undef __PTX_ONE
#undef __PTX_TWO
#undef __PTX_TYPE
#undef __PTX_PAIR
#undef __H
#undef __R
#undef __NEVER
#undef __AMD
#undef __AMD_ONE
#undef __AMD_TWO

#undef __ONE
#undef __TWO
#undef __RAW
#undef __RAW2
#undef __FORMAT
#undef __NAME
#undef __TWICE
#undef __BY_FORMAT
#undef __NO_CONVERSIONS
#undef __NO_INTEGERS
#undef __NO_OPERATORS
#undef __NO_PAIR_OPERATORS
