// GCC's built-in functions. Every translation unit starts with this file, in C as in C++.
//
// A built-in is an ordinary declaration with the attribute `chevronc_builtin`: it is looked up and type-checked like
// any function, and the CIR generator chooses an operation by its name.
#pragma once

#if defined(__CUDA__) || defined(__HIP__)
#define __CHEVRONC_BOTH_SIDES __attribute__((host, device))
#else
#define __CHEVRONC_BOTH_SIDES
#endif

#ifdef __cplusplus
#define __CHEVRONC_BEGIN_C extern "C" {
#define __CHEVRONC_END_C }
#else
#define __CHEVRONC_BEGIN_C
#define __CHEVRONC_END_C
#endif

#define __CHEVRONC_BUILTIN __attribute__((chevronc_builtin)) __CHEVRONC_BOTH_SIDES

__CHEVRONC_BEGIN_C

// Control flow.
__CHEVRONC_BUILTIN long __builtin_expect(long value, long expected);
__CHEVRONC_BUILTIN void __builtin_assume(int condition);
__CHEVRONC_BUILTIN __attribute__((noreturn)) void __builtin_trap(void);
__CHEVRONC_BUILTIN __attribute__((noreturn)) void __builtin_unreachable(void);

// Memory.
__CHEVRONC_BUILTIN void *__builtin_alloca(__SIZE_TYPE__ size);
__CHEVRONC_BUILTIN void *__builtin_memcpy(void *destination, const void *source, __SIZE_TYPE__ size);
__CHEVRONC_BUILTIN void *__builtin_memmove(void *destination, const void *source, __SIZE_TYPE__ size);
__CHEVRONC_BUILTIN void *__builtin_memset(void *destination, int byte, __SIZE_TYPE__ size);

// Bits. The counts of leading and trailing zeros are undefined for zero.
__CHEVRONC_BUILTIN int __builtin_popcount(unsigned int value);
__CHEVRONC_BUILTIN int __builtin_popcountl(unsigned long value);
__CHEVRONC_BUILTIN int __builtin_popcountll(unsigned long long value);
__CHEVRONC_BUILTIN int __builtin_clz(unsigned int value);
__CHEVRONC_BUILTIN int __builtin_clzl(unsigned long value);
__CHEVRONC_BUILTIN int __builtin_clzll(unsigned long long value);
__CHEVRONC_BUILTIN int __builtin_ctz(unsigned int value);
__CHEVRONC_BUILTIN int __builtin_ctzl(unsigned long value);
__CHEVRONC_BUILTIN int __builtin_ctzll(unsigned long long value);
__CHEVRONC_BUILTIN unsigned short __builtin_bswap16(unsigned short value);
__CHEVRONC_BUILTIN unsigned int __builtin_bswap32(unsigned int value);
__CHEVRONC_BUILTIN unsigned long __builtin_bswap64(unsigned long value);
__CHEVRONC_BUILTIN unsigned int __builtin_bitreverse32(unsigned int value);
__CHEVRONC_BUILTIN unsigned long __builtin_bitreverse64(unsigned long value);

// Floating-point constants. These are constant expressions.
__CHEVRONC_BUILTIN float __builtin_inff(void);
__CHEVRONC_BUILTIN double __builtin_inf(void);
__CHEVRONC_BUILTIN long double __builtin_infl(void);
__CHEVRONC_BUILTIN float __builtin_huge_valf(void);
__CHEVRONC_BUILTIN double __builtin_huge_val(void);
__CHEVRONC_BUILTIN long double __builtin_huge_vall(void);
__CHEVRONC_BUILTIN float __builtin_nanf(const char *payload);
__CHEVRONC_BUILTIN double __builtin_nan(const char *payload);
__CHEVRONC_BUILTIN long double __builtin_nanl(const char *payload);

// Each of these calls the C library's function of the same name, less the prefix.
__CHEVRONC_BUILTIN __attribute__((noreturn)) void __builtin_abort(void);
__CHEVRONC_BUILTIN int __builtin_memcmp(const void *left, const void *right, __SIZE_TYPE__ size);
__CHEVRONC_BUILTIN int __builtin_strcmp(const char *left, const char *right);
__CHEVRONC_BUILTIN __SIZE_TYPE__ __builtin_strlen(const char *text);
__CHEVRONC_BUILTIN float __builtin_fabsf(float x);
__CHEVRONC_BUILTIN double __builtin_fabs(double x);
__CHEVRONC_BUILTIN float __builtin_sqrtf(float x);
__CHEVRONC_BUILTIN double __builtin_sqrt(double x);

// glibc's <string.h> builds its const-correct C++ overloads from these.
__CHEVRONC_BUILTIN void *__builtin_memchr(const void *bytes, int byte, __SIZE_TYPE__ size);
__CHEVRONC_BUILTIN char *__builtin_index(const char *text, int character);
__CHEVRONC_BUILTIN char *__builtin_rindex(const char *text, int character);
__CHEVRONC_BUILTIN char *__builtin_strchr(const char *text, int character);
__CHEVRONC_BUILTIN char *__builtin_strrchr(const char *text, int character);
__CHEVRONC_BUILTIN char *__builtin_strpbrk(const char *text, const char *characters);
__CHEVRONC_BUILTIN char *__builtin_strstr(const char *text, const char *part);

__CHEVRONC_END_C

#ifdef __cplusplus
#include <chevronc/language_support.h>
#endif
