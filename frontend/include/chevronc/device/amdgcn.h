// The common `__builtin_amdgcn_*` in plain C++, for HIP on a device that is not AMD's. Each hides the real built-in.
//
// The meanings are those of AMD's instruction set manuals. The approximations are exact here.
#pragma once

#include <chevronc/device/bits.h>
#include <chevronc/device/spaces.h>
#include <chevronc/device/warp.h>
#include <math.h>

#define __CHEVRONC_AXIS(axis)                                                                     \
  __CHEVRONC_DEVICE unsigned int __builtin_amdgcn_workitem_id_##axis() { return threadIdx.axis; } \
  __CHEVRONC_DEVICE unsigned int __builtin_amdgcn_workgroup_id_##axis() { return blockIdx.axis; }
__CHEVRONC_AXIS(x)
__CHEVRONC_AXIS(y)
__CHEVRONC_AXIS(z)
#undef __CHEVRONC_AXIS

__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_wavefrontsize() { return warpSize; }
__CHEVRONC_DEVICE unsigned long __builtin_amdgcn_s_memtime() { return clock64(); }
__CHEVRONC_DEVICE unsigned long __builtin_amdgcn_s_memrealtime() { return clock64(); }

// Waits, and hints for the scheduler.
__CHEVRONC_DEVICE void __builtin_amdgcn_s_barrier() { __syncthreads(); }
__CHEVRONC_DEVICE void __builtin_amdgcn_wave_barrier() { __chevronc_warp_barrier(__chevronc_active_lanes()); }
__CHEVRONC_DEVICE void __builtin_amdgcn_s_waitcnt(int) {}
__CHEVRONC_DEVICE void __builtin_amdgcn_s_sleep(int) {}
__CHEVRONC_DEVICE void __builtin_amdgcn_s_setprio(short) {}
__CHEVRONC_DEVICE void __builtin_amdgcn_sched_barrier(int) {}
__CHEVRONC_DEVICE void __builtin_amdgcn_sched_group_barrier(int, int, int) {}
__CHEVRONC_DEVICE void __builtin_amdgcn_iglp_opt(int) {}

// Votes.
__CHEVRONC_DEVICE unsigned long __builtin_amdgcn_ballot_w64(bool vote) { return __ballot(vote); }
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_ballot_w32(bool vote) { return __ballot(vote); }

// `predicate` is LLVM's number: 32 to 37 are ==, != and the unsigned >, >=, < and <=, and 38 to 41 the signed ones.
__CHEVRONC_DEVICE unsigned long __builtin_amdgcn_uicmp(unsigned int x, unsigned int y, int predicate) {
  const unsigned int sign = predicate >= 38 ? 1u << 31 : 0;
  x ^= sign, y ^= sign;
  const bool answers[] = {x == y, x != y, x > y, x >= y, x < y, x <= y};
  return __ballot(answers[predicate - (sign ? 36 : 32)]);
}
__CHEVRONC_DEVICE unsigned long __builtin_amdgcn_sicmp(int x, int y, int predicate) {
  return __builtin_amdgcn_uicmp(x, y, predicate);
}

// These add the bits of half a mask that stand for lanes below this one.
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_mbcnt_lo(unsigned int mask, unsigned int sum) {
  return sum + __popcll(mask & ((1ull << __lane_id()) - 1));
}
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_mbcnt_hi(unsigned int mask, unsigned int sum) {
  return sum + __popcll(mask & ((1ull << __lane_id()) - 1) >> 32);
}

// Moves between lanes. `otherwise` stands for a lane that does not exist or is not running.
__CHEVRONC_DEVICE int __chevronc_read_lane(int value, unsigned int lane, int otherwise) {
  const __chevronc_lanes active = __chevronc_active_lanes();
  const bool is_there = lane < (unsigned int)warpSize && active >> lane & 1;
  const int other = __chevronc_shuffle_index(active, value, is_there ? lane : __lane_id(), warpSize);
  return is_there ? other : otherwise;
}

__CHEVRONC_DEVICE int __builtin_amdgcn_readlane(int value, int lane) {
  return __chevronc_read_lane(value, lane & (warpSize - 1), 0);
}
__CHEVRONC_DEVICE int __builtin_amdgcn_readfirstlane(int value) {
  const __chevronc_lanes active = __chevronc_active_lanes();
  return __chevronc_shuffle_index(active, value, __builtin_ctzll(active), warpSize);
}
__CHEVRONC_DEVICE int __builtin_amdgcn_ds_bpermute(int byte_address, int value) {
  return __builtin_amdgcn_readlane(value, byte_address >> 2);
}

// Each lane sends its value. Of several that reach one lane, the highest sender's stays.
__CHEVRONC_DEVICE int __builtin_amdgcn_ds_permute(int byte_address, int value) {
  const __chevronc_lanes active = __chevronc_active_lanes();
  int sender = -1;
  for (int lane = 0; lane < warpSize; lane++) {
    const __chevronc_lanes senders = __chevronc_vote_ballot(active, (byte_address >> 2 & (warpSize - 1)) == lane);
    if (lane == (int)__lane_id()) sender = 63 - __clzll(senders);
  }
  return __chevronc_read_lane(value, sender, 0);
}

// Each lane of a group of four has two bits of `pattern`.
__CHEVRONC_DEVICE int __chevronc_quad_source(int lane, int pattern) {
  return (lane & ~3) | (pattern >> 2 * (lane & 3) & 3);
}

// The patterns from 0xc000 on, which rotate or serve an FFT, are missing.
__CHEVRONC_DEVICE int __builtin_amdgcn_ds_swizzle(int value, int pattern) {
  if (pattern >= 0xc000) __builtin_trap();
  const int lane = __lane_id(), kept = pattern & 31, set = pattern >> 5 & 31, flipped = pattern >> 10 & 31;
  const int source = pattern & 0x8000 ? __chevronc_quad_source(lane, pattern) : ((lane & (32 | kept)) | set) ^ flipped;
  return __chevronc_read_lane(value, source, 0);
}

// The lane that a DPP control word makes this one read, or -1 for none. A row is 16 lanes.
__CHEVRONC_DEVICE int __chevronc_dpp_source(int lane, int control) {
  const int row = lane & ~15, place = lane & 15, count = control & 15;
  if (control < 0x100) return __chevronc_quad_source(lane, control);
  if (control < 0x110) return place + count < 16 ? lane + count : -1;  // row_shl
  if (control < 0x120) return place >= count ? lane - count : -1;      // row_shr
  if (control < 0x130) return row | ((place - count) & 15);            // row_ror
  if (control >= 0x160) return lane ^ count;                           // row_xmask
  if (control >= 0x150) return row | count;                            // row_share
  switch (control) {
  case 0x130: return lane + 1;                     // wave_shl
  case 0x134: return (lane + 1) & (warpSize - 1);  // wave_rol
  case 0x138: return lane - 1;                     // wave_shr
  case 0x13c: return (lane - 1) & (warpSize - 1);  // wave_ror
  case 0x140: return lane ^ 15;                    // row_mirror
  case 0x141: return lane ^ 7;                     // row_half_mirror
  case 0x142: return row - 1;                      // row_bcast:15
  case 0x143: return lane >= 32 ? 31 : -1;         // row_bcast:31
  default: __builtin_trap();
  }
}

__CHEVRONC_DEVICE int __builtin_amdgcn_update_dpp(int old, int value, int control, int rows, int banks,
                                                  bool fills_zero) {
  const int lane = __lane_id();
  const int moved = __chevronc_read_lane(value, __chevronc_dpp_source(lane, control), fills_zero ? 0 : old);
  return rows >> (lane >> 4) & banks >> (lane >> 2 & 3) & 1 ? moved : old;
}
__CHEVRONC_DEVICE int __builtin_amdgcn_mov_dpp(int value, int control, int rows, int banks, bool fills_zero) {
  return __builtin_amdgcn_update_dpp(value, value, control, rows, banks, fills_zero);
}

// Bits and bytes.
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_ubfe(unsigned int x, unsigned int offset, unsigned int width) {
  return x >> (offset & 31) & ((1u << (width & 31)) - 1);
}
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_sbfe(unsigned int x, unsigned int offset, unsigned int width) {
  const unsigned int field = (int)x >> (offset & 31), unused = 32 - (width & 31);
  return unused == 32 ? 0 : (int)(field << unused) >> unused;
}
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_alignbit(unsigned int high, unsigned int low, unsigned int shift) {
  return __funnelshift_r(low, high, shift);
}
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_alignbyte(unsigned int high, unsigned int low, unsigned int shift) {
  return __funnelshift_r(low, high, 8 * shift);
}

// A selector of 0 to 7 takes a byte, 8 to 11 the sign of an odd byte, 12 zero, and any other 0xff.
__CHEVRONC_DEVICE unsigned int __builtin_amdgcn_perm(unsigned int high, unsigned int low, unsigned int selectors) {
  const unsigned long long bytes = __chevronc_join(low, high);
  unsigned int result = 0;
  for (int shift = 0; shift < 32; shift += 8) {
    const unsigned int selector = selectors >> shift & 0xff;
    const bool is_full = selector > 12 || (selector < 12 && bytes >> (16 * (selector & 3) + 15) & 1);
    result |= (unsigned int)(selector < 8 ? bytes >> 8 * selector & 0xff : is_full ? 0xff : 0) << shift;
  }
  return result;
}

// The products of the fields of two words, added to `sum`.
template <int Bits, class Integer>
__CHEVRONC_DEVICE Integer __chevronc_dot(Integer x, Integer y, Integer sum, bool clamps) {
  const auto field = [](Integer word, int shift) { return (Integer)((unsigned int)word << shift) >> (32 - Bits); };
  long long exact = sum;
  for (int shift = 0; shift < 32; shift += Bits) exact += field(x, shift) * field(y, shift);
  const long long least = (Integer)-1 < 0 ? -0x80000000ll : 0, greatest = least + 0xffffffff;
  return !clamps ? exact : exact < least ? least : exact > greatest ? greatest : exact;
}

#define __CHEVRONC_DOT(name, Integer, bits)                                        \
  __CHEVRONC_DEVICE Integer name(Integer x, Integer y, Integer sum, bool clamps) { \
    return __chevronc_dot<bits>(x, y, sum, clamps);                                \
  }
__CHEVRONC_DOT(__builtin_amdgcn_sdot4, int, 8)
__CHEVRONC_DOT(__builtin_amdgcn_udot4, unsigned int, 8)
__CHEVRONC_DOT(__builtin_amdgcn_sdot8, int, 4)
__CHEVRONC_DOT(__builtin_amdgcn_udot8, unsigned int, 4)
#undef __CHEVRONC_DOT

// Floats. The logarithm is to base 2, and an angle counts whole turns.
__CHEVRONC_DEVICE float __builtin_amdgcn_rcpf(float x) { return 1 / x; }
__CHEVRONC_DEVICE double __builtin_amdgcn_rcp(double x) { return 1 / x; }
__CHEVRONC_DEVICE float __builtin_amdgcn_sqrtf(float x) { return sqrtf(x); }
__CHEVRONC_DEVICE double __builtin_amdgcn_sqrt(double x) { return sqrt(x); }
__CHEVRONC_DEVICE float __builtin_amdgcn_rsqf(float x) { return rsqrtf(x); }
__CHEVRONC_DEVICE double __builtin_amdgcn_rsq(double x) { return rsqrt(x); }
__CHEVRONC_DEVICE float __builtin_amdgcn_exp2f(float x) { return exp2f(x); }
__CHEVRONC_DEVICE float __builtin_amdgcn_logf(float x) { return log2f(x); }
__CHEVRONC_DEVICE float __builtin_amdgcn_sinf(float turns) { return sinpif(2 * turns); }
__CHEVRONC_DEVICE float __builtin_amdgcn_cosf(float turns) { return cospif(2 * turns); }
__CHEVRONC_DEVICE float __builtin_amdgcn_ldexpf(float x, int power) { return ldexpf(x, power); }
__CHEVRONC_DEVICE double __builtin_amdgcn_ldexp(double x, int power) { return ldexp(x, power); }
__CHEVRONC_DEVICE float __builtin_amdgcn_fractf(float x) {
  const float fraction = x - floorf(x);
  return fraction == 1 ? 1 - __FLT_EPSILON__ / 2 : fraction;
}
__CHEVRONC_DEVICE float __builtin_amdgcn_fmed3f(float x, float y, float z) {
  const bool has_nan = x != x || y != y || z != z;
  return has_nan ? fminf(fminf(x, y), z) : fmaxf(fminf(x, y), fminf(fmaxf(x, y), z));
}

// Memory.
__CHEVRONC_DEVICE bool __builtin_amdgcn_is_shared(const void *p) { return __isShared(p); }
__CHEVRONC_DEVICE bool __builtin_amdgcn_is_private(const void *p) { return __isLocal(p); }

#define __CHEVRONC_ADD(name, T)                                            \
  __CHEVRONC_DEVICE T name(T *address, T value) {                          \
    return __chevronc_atomic_add(address, value, __CHEVRONC_SCOPE_DEVICE); \
  }
__CHEVRONC_ADD(__builtin_amdgcn_global_atomic_fadd_f32, float)
__CHEVRONC_ADD(__builtin_amdgcn_global_atomic_fadd_f64, double)
__CHEVRONC_ADD(__builtin_amdgcn_flat_atomic_fadd_f32, float)
__CHEVRONC_ADD(__builtin_amdgcn_flat_atomic_fadd_f64, double)
__CHEVRONC_ADD(__builtin_amdgcn_ds_atomic_fadd_f32, float)
__CHEVRONC_ADD(__builtin_amdgcn_ds_atomic_fadd_f64, double)
#undef __CHEVRONC_ADD
