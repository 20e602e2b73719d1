// What only HIP has: bit fields, masks of lanes, moves between lanes, and a steady clock.
#pragma once

#include <chevronc/device/amd_atomics.h>
#include <chevronc/device/bits.h>
#include <chevronc/device/warp.h>

#if defined(__HIP_DEVICE_COMPILE__) && !defined(__AMDGCN__)
#include <chevronc/device/amdgcn.h>
#endif

// clang's built-ins for the size of a grid, which count threads. clang reads this header too.
#ifdef __chevronc__
#define __CHEVRONC_AXIS(axis) \
  __CHEVRONC_DEVICE unsigned int __builtin_amdgcn_grid_size_##axis() { return gridDim.axis * blockDim.axis; }
__CHEVRONC_AXIS(x)
__CHEVRONC_AXIS(y)
__CHEVRONC_AXIS(z)
#undef __CHEVRONC_AXIS

__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_read_exec_hi() { return __activemask() >> 32; }
#endif

// An offset and a width count modulo the size of the word.
#define __CHEVRONC_BIT_FIELDS(Word, bits)                                                                   \
  __CHEVRONC_DEVICE Word __bitextract_u##bits(Word x, unsigned int offset, unsigned int width) {            \
    return x >> offset % bits & (((Word)1 << width % bits) - 1);                                            \
  }                                                                                                         \
  __CHEVRONC_DEVICE Word __bitinsert_u##bits(Word x, Word field, unsigned int offset, unsigned int width) { \
    const Word mask = (((Word)1 << width % bits) - 1) << offset % bits;                                     \
    return (x & ~mask) | (field << offset % bits & mask);                                                   \
  }                                                                                                         \
  __CHEVRONC_DEVICE int __fns##bits(Word mask, unsigned int base, int offset) {                             \
    return __chevronc_find_set_bit(mask, base, offset);                                                     \
  }
__CHEVRONC_BIT_FIELDS(unsigned int, 32)
__CHEVRONC_BIT_FIELDS(unsigned long, 64)
#undef __CHEVRONC_BIT_FIELDS

__CHEVRONC_DEVICE unsigned int __lastbit_u32_u64(unsigned long x) { return __ffsll(x) - 1; }

// Of the lanes below and above this one, only those that are running count.
__CHEVRONC_DEVICE unsigned long __lanemask_eq() { return 1ul << __lane_id(); }
__CHEVRONC_DEVICE unsigned long __lanemask_lt() { return __activemask() & (__lanemask_eq() - 1); }
__CHEVRONC_DEVICE unsigned long __lanemask_gt() { return __activemask() & -__lanemask_eq() << 1; }
__CHEVRONC_DEVICE unsigned long long __ballot64(int predicate) { return __ballot(predicate); }
__CHEVRONC_DEVICE unsigned int __mbcnt_lo(unsigned int mask, unsigned int sum) {
  return __builtin_amdgcn_mbcnt_lo(mask, sum);
}
__CHEVRONC_DEVICE unsigned int __mbcnt_hi(unsigned int mask, unsigned int sum) {
  return __builtin_amdgcn_mbcnt_hi(mask, sum);
}

template <class T> __CHEVRONC_DEVICE unsigned long long __match_any(T value) {
  return __match_any_sync(__activemask(), value);
}
template <class T> __CHEVRONC_DEVICE unsigned long long __match_all(T value, int *all_equal) {
  return __match_all_sync(__activemask(), value, all_equal);
}

#define __CHEVRONC_PERMUTE(name, builtin)                                                                  \
  __CHEVRONC_DEVICE unsigned int name(int address, unsigned int value) { return builtin(address, value); } \
  __CHEVRONC_DEVICE float name##f(int address, float value) {                                              \
    return __int_as_float(builtin(address, __float_as_int(value)));                                        \
  }
__CHEVRONC_PERMUTE(__hip_ds_bpermute, __builtin_amdgcn_ds_bpermute)
__CHEVRONC_PERMUTE(__hip_ds_permute, __builtin_amdgcn_ds_permute)
#undef __CHEVRONC_PERMUTE

// Macros, since the patterns must stay constants.
#define __hip_ds_swizzle(value, pattern) ((unsigned int)__builtin_amdgcn_ds_swizzle(value, pattern))
#define __hip_ds_swizzlef(value, pattern) __int_as_float(__builtin_amdgcn_ds_swizzle(__float_as_int(value), pattern))
#define __hip_move_dpp(value, control, rows, banks, fills_zero) \
  __builtin_amdgcn_mov_dpp(value, control, rows, banks, fills_zero)

__CHEVRONC_DEVICE long long __clock64() { return clock64(); }
__CHEVRONC_DEVICE long long __clock() { return clock64(); }

// It ticks at `hipDeviceAttributeWallClockRate`, whatever the processor's speed.
#if defined(__AMDGCN__) || defined(__NVPTX__)
__device__ long long __chevronc_steady_counter() asm("llvm.readsteadycounter");
__CHEVRONC_DEVICE long long wall_clock64() { return __chevronc_steady_counter(); }
#else
__CHEVRONC_DEVICE long long wall_clock64() { return clock64(); }
#endif
