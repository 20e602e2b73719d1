// Integer intrinsics, and reading one type's bits as another's.
#pragma once

#include <chevronc/qualifiers.h>

#ifdef __HIP__
typedef unsigned int __chevronc_bit_count;
#else
typedef int __chevronc_bit_count;
#endif

__CHEVRONC_DEVICE __chevronc_bit_count __popc(unsigned int x) { return __builtin_popcount(x); }
__CHEVRONC_DEVICE __chevronc_bit_count __popcll(unsigned long long x) { return __builtin_popcountll(x); }
__CHEVRONC_DEVICE int __clz(int x) { return x ? __builtin_clz(x) : 32; }
__CHEVRONC_DEVICE int __clzll(long long x) { return x ? __builtin_clzll(x) : 64; }
__CHEVRONC_DEVICE int __ffs(int x) { return x ? __builtin_ctz(x) + 1 : 0; }
__CHEVRONC_DEVICE int __ffsll(long long x) { return x ? __builtin_ctzll(x) + 1 : 0; }
__CHEVRONC_DEVICE unsigned int __brev(unsigned int x) { return __builtin_bitreverse32(x); }
__CHEVRONC_DEVICE unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }

#ifndef __HIP__
__CHEVRONC_HOST_DEVICE unsigned short __nv_bswap16(unsigned short x) { return __builtin_bswap16(x); }
__CHEVRONC_HOST_DEVICE unsigned int __nv_bswap32(unsigned int x) { return __builtin_bswap32(x); }
__CHEVRONC_HOST_DEVICE unsigned long long __nv_bswap64(unsigned long long x) { return __builtin_bswap64(x); }
#endif

// Products of the low 24 bits, and the high halves of full products.
__CHEVRONC_DEVICE int __mul24(int x, int y) {
  return (unsigned int)((int)((unsigned int)x << 8) >> 8) * ((int)((unsigned int)y << 8) >> 8);
}
__CHEVRONC_DEVICE unsigned int __umul24(unsigned int x, unsigned int y) { return (x & 0xffffff) * (y & 0xffffff); }
__CHEVRONC_DEVICE int __mulhi(int x, int y) { return (long long)x * y >> 32; }
__CHEVRONC_DEVICE unsigned int __umulhi(unsigned int x, unsigned int y) { return (unsigned long long)x * y >> 32; }

__CHEVRONC_DEVICE unsigned long long __umul64hi(unsigned long long x, unsigned long long y) {
  unsigned long long x_low = (unsigned int)x, x_high = x >> 32, y_low = (unsigned int)y, y_high = y >> 32;
  unsigned long long first = x_high * y_low + (x_low * y_low >> 32);
  unsigned long long second = x_low * y_high + (unsigned int)first;
  return x_high * y_high + (first >> 32) + (second >> 32);
}
__CHEVRONC_DEVICE long long __mul64hi(long long x, long long y) {
  return __umul64hi(x, y) - (x < 0 ? y : 0) - (y < 0 ? x : 0);
}

// Averages that cannot overflow, and absolute differences added to a sum.
__CHEVRONC_DEVICE int __hadd(int x, int y) { return ((long long)x + y) >> 1; }
__CHEVRONC_DEVICE int __rhadd(int x, int y) { return ((long long)x + y + 1) >> 1; }
__CHEVRONC_DEVICE unsigned int __uhadd(unsigned int x, unsigned int y) { return ((long long)x + y) >> 1; }
__CHEVRONC_DEVICE unsigned int __urhadd(unsigned int x, unsigned int y) { return ((long long)x + y + 1) >> 1; }
__CHEVRONC_DEVICE unsigned int __sad(int x, int y, unsigned int sum) {
  return sum + (x > y ? (unsigned int)x - y : (unsigned int)y - x);
}
__CHEVRONC_DEVICE unsigned int __usad(unsigned int x, unsigned int y, unsigned int sum) {
  return sum + (x > y ? x - y : y - x);
}

// Selections from two words placed side by side.
__CHEVRONC_DEVICE unsigned long long __chevronc_join(unsigned int low, unsigned int high) {
  return (unsigned long long)high << 32 | low;
}
__CHEVRONC_DEVICE unsigned int __funnelshift_l(unsigned int low, unsigned int high, unsigned int shift) {
  return __chevronc_join(low, high) << (shift & 31) >> 32;
}
__CHEVRONC_DEVICE unsigned int __funnelshift_r(unsigned int low, unsigned int high, unsigned int shift) {
  return __chevronc_join(low, high) >> (shift & 31);
}
__CHEVRONC_DEVICE unsigned int __funnelshift_lc(unsigned int low, unsigned int high, unsigned int shift) {
  return shift < 32 ? __funnelshift_l(low, high, shift) : low;
}
__CHEVRONC_DEVICE unsigned int __funnelshift_rc(unsigned int low, unsigned int high, unsigned int shift) {
  return shift < 32 ? __funnelshift_r(low, high, shift) : high;
}
__CHEVRONC_DEVICE unsigned int __byte_perm(unsigned int low, unsigned int high, unsigned int selector) {
#if defined(__NVPTX__)
  return __nvvm_prmt(low, high, selector & 0x7777);
#elif defined(__AMDGCN__)
  const unsigned int pairs = (selector & 0x77) | (selector & 0x7700) << 8;
  return __builtin_amdgcn_perm(high, low, (pairs | pairs << 4) & 0x07070707);
#else
  unsigned int result = 0;
  for (int i = 0; i < 4; i++) result |= (__chevronc_join(low, high) >> 8 * (selector >> 4 * i & 7) & 0xff) << 8 * i;
  return result;
#endif
}

// The place of the `offset`th set bit from `base` on, upward or for a negative offset downward; or -1.
__CHEVRONC_DEVICE int __chevronc_find_set_bit(unsigned long long mask, unsigned int base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : -1;
  unsigned long long rest = offset > 0 ? mask >> base : __brevll(mask) >> (63 - base);
  for (unsigned int left = offset > 0 ? offset : -(unsigned int)offset; left > 1 && rest; left--) rest &= rest - 1;
  return !rest ? -1 : offset > 0 ? base + __builtin_ctzll(rest) : base - __builtin_ctzll(rest);
}
__CHEVRONC_DEVICE unsigned int __fns(unsigned int mask, unsigned int base, int offset) {
#ifdef __NVPTX__
  return __nvvm_fns(mask, base, offset);
#else
  return __chevronc_find_set_bit(mask, base, offset);
#endif
}

template <class To, class From> __CHEVRONC_DEVICE To __chevronc_bit_cast(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

__CHEVRONC_DEVICE int __float_as_int(float x) { return __chevronc_bit_cast<int>(x); }
__CHEVRONC_DEVICE unsigned int __float_as_uint(float x) { return __chevronc_bit_cast<unsigned int>(x); }
__CHEVRONC_DEVICE float __int_as_float(int x) { return __chevronc_bit_cast<float>(x); }
__CHEVRONC_DEVICE float __uint_as_float(unsigned int x) { return __chevronc_bit_cast<float>(x); }
__CHEVRONC_DEVICE long long __double_as_longlong(double x) { return __chevronc_bit_cast<long long>(x); }
__CHEVRONC_DEVICE double __longlong_as_double(long long x) { return __chevronc_bit_cast<double>(x); }
__CHEVRONC_DEVICE int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
__CHEVRONC_DEVICE int __double2loint(double x) { return __double_as_longlong(x); }
__CHEVRONC_DEVICE double __hiloint2double(int high, int low) {
  return __longlong_as_double(__chevronc_join(low, high));
}
