// The part of the C library that device code may call, as overloads beside glibc's.
#pragma once

#include <chevronc/device_builtins.h>
#include <stddef.h>

extern "C" {
__device__ void *malloc(size_t size);
__device__ void free(void *pointer);

// glibc's assert() expands to a call of this.
__device__ __attribute__((noreturn)) void __assert_fail(const char *condition, const char *file, unsigned int line,
                                                        const char *function);
}

__CHEVRONC_DEVICE void *memcpy(void *destination, const void *source, size_t size) {
  return __builtin_memcpy(destination, source, size);
}
__CHEVRONC_DEVICE void *memset(void *destination, int byte, size_t size) {
  return __builtin_memset(destination, byte, size);
}

__CHEVRONC_DEVICE int abs(int x) { return x < 0 ? -(unsigned int)x : x; }
__CHEVRONC_DEVICE long labs(long x) { return x < 0 ? -(unsigned long)x : x; }
__CHEVRONC_DEVICE long long llabs(long long x) { return labs(x); }
__CHEVRONC_DEVICE long clock() { return clock64(); }

__CHEVRONC_DEVICE __attribute__((noreturn)) void __trap() { __builtin_trap(); }
#ifdef __HIP__
__CHEVRONC_DEVICE __attribute__((noreturn)) void abort() { __builtin_trap(); }
#endif

// Any time from zero to twice the request is a correct sleep.
#if defined(__NVPTX__) && __CUDA_ARCH__ >= 700
__CHEVRONC_DEVICE void __nanosleep(unsigned int nanoseconds) { __nvvm_nanosleep(nanoseconds); }
#else
__CHEVRONC_DEVICE void __nanosleep(unsigned int) {}
#endif
