// Shuffles, votes and reductions. The old forms without a mask work on the lanes that are running together.
#pragma once

#include <chevronc/device/bits.h>
#include <chevronc/device_builtins.h>

#ifdef __HIP__
typedef unsigned long long __chevronc_mask;
#else
typedef unsigned int __chevronc_mask;
#endif

__CHEVRONC_DEVICE __chevronc_mask __activemask() { return __chevronc_active_lanes(); }
__CHEVRONC_DEVICE void __syncwarp(__chevronc_mask mask = ~(__chevronc_mask)0) { __chevronc_warp_barrier(mask); }

#ifdef __AMDGCN__
__CHEVRONC_DEVICE unsigned int __lane_id() { return __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0)); }
#else
__CHEVRONC_DEVICE unsigned int __lane_id() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}
#endif

// The unary plus widens `char`, `short` and `bool` to a size that lanes can exchange. A type that lacks it is
// left to the program's own overloads.
#define __CHEVRONC_SHUFFLE(name, Selector, builtin)                                                         \
  template <class T, class = decltype(+T())>                                                                \
  __CHEVRONC_DEVICE T name##_sync(__chevronc_mask mask, T value, Selector selector, int width = warpSize) { \
    return (T)builtin(mask, +value, selector, width);                                                       \
  }                                                                                                         \
  template <class T, class = decltype(+T())>                                                                \
  __CHEVRONC_DEVICE T name(T value, Selector selector, int width = warpSize) {                              \
    return (T)builtin(__chevronc_active_lanes(), +value, selector, width);                                  \
  }

__CHEVRONC_SHUFFLE(__shfl, int, __chevronc_shuffle_index)
__CHEVRONC_SHUFFLE(__shfl_up, unsigned int, __chevronc_shuffle_up)
__CHEVRONC_SHUFFLE(__shfl_down, unsigned int, __chevronc_shuffle_down)
__CHEVRONC_SHUFFLE(__shfl_xor, int, __chevronc_shuffle_xor)

#define __CHEVRONC_VOTE(Result, name, builtin)                                                                   \
  __CHEVRONC_DEVICE Result name##_sync(__chevronc_mask mask, int predicate) { return builtin(mask, predicate); } \
  __CHEVRONC_DEVICE Result name(int predicate) { return builtin(__chevronc_active_lanes(), predicate); }

__CHEVRONC_VOTE(int, __all, __chevronc_vote_all)
__CHEVRONC_VOTE(int, __any, __chevronc_vote_any)
__CHEVRONC_VOTE(__chevronc_mask, __ballot, __chevronc_vote_ballot)

__CHEVRONC_DEVICE int __uni_sync(__chevronc_mask mask, int predicate) {
#ifdef __NVPTX__
  return __nvvm_vote_uni_sync(mask, predicate);
#else
  return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
#endif
}

template <class T> __CHEVRONC_DEVICE __chevronc_mask __match_any_sync(__chevronc_mask mask, T value) {
  return __chevronc_match_any(mask, +value);
}

template <class T> __CHEVRONC_DEVICE __chevronc_mask __match_all_sync(__chevronc_mask mask, T value, int *all_equal) {
  *all_equal = __match_any_sync(mask, value) == __ballot_sync(mask, true);
  return *all_equal ? mask : 0;
}

// A whole warp takes a step for each bit of a lane's number. With any other mask, each lane reads the others in turn.
template <class T, class Combine>
__CHEVRONC_DEVICE T __chevronc_reduce(__chevronc_mask mask, T value, Combine combine) {
  __chevronc_mask rest = __ballot_sync(mask, true);
  if (__popcll(rest) == warpSize) {
    for (int bit = 1; bit < warpSize; bit *= 2) value = combine(value, __shfl_xor_sync(mask, value, bit));
    return value;
  }
  T total = __shfl_sync(mask, value, __ffsll(rest) - 1);
  while (rest &= rest - 1) total = combine(total, __shfl_sync(mask, value, __ffsll(rest) - 1));
  return total;
}

#define __CHEVRONC_REDUCTION(name, combined)                                       \
  template <class T> __CHEVRONC_DEVICE T name(__chevronc_mask mask, T value) {     \
    return __chevronc_reduce(mask, value, [](T x, T y) -> T { return combined; }); \
  }

__CHEVRONC_REDUCTION(__reduce_add_sync, x + y)
__CHEVRONC_REDUCTION(__reduce_min_sync, y < x ? y : x)
__CHEVRONC_REDUCTION(__reduce_max_sync, y > x ? y : x)
__CHEVRONC_REDUCTION(__reduce_and_sync, x & y)
__CHEVRONC_REDUCTION(__reduce_or_sync, x | y)
__CHEVRONC_REDUCTION(__reduce_xor_sync, x ^ y)

#if defined(__NVPTX__) && __CUDA_ARCH__ >= 800
#define __CHEVRONC_REDUX(name, for_signed, for_unsigned)                                                      \
  __CHEVRONC_DEVICE int name(__chevronc_mask mask, int x) { return __nvvm_redux_sync_##for_signed(x, mask); } \
  __CHEVRONC_DEVICE unsigned int name(__chevronc_mask mask, unsigned int x) {                                 \
    return __nvvm_redux_sync_##for_unsigned(x, mask);                                                         \
  }
__CHEVRONC_REDUX(__reduce_add_sync, add, add)
__CHEVRONC_REDUX(__reduce_min_sync, min, umin)
__CHEVRONC_REDUX(__reduce_max_sync, max, umax)
__CHEVRONC_REDUX(__reduce_and_sync, and, and)
__CHEVRONC_REDUX(__reduce_or_sync, or, or)
__CHEVRONC_REDUX(__reduce_xor_sync, xor, xor)
#undef __CHEVRONC_REDUX
#endif

#ifdef __HIP__

// CUDA's 0xffffffff would leave out half of a warp of 64 lanes, so ROCm refuses such a mask. These overloads match one
// better than any other does, unless it is a program's own for 32 bits.
template <class Mask> struct __chevronc_narrow_mask {
  static_assert(sizeof(Mask) == 8, "in HIP a mask of lanes has 64 bits; write ~0ull or __activemask() for all of them");
};

#define __CHEVRONC_REFUSE(Result, name, ...)                                           \
  template <class Mask, class T = void, char (*)[sizeof(Mask) < 8 ? 1 : -1] = nullptr> \
  __CHEVRONC_DEVICE Result name(Mask, ##__VA_ARGS__) { __chevronc_narrow_mask<Mask>(); __builtin_trap(); }

__CHEVRONC_REFUSE(void, __syncwarp)
__CHEVRONC_REFUSE(T, __shfl_sync, T, int, int = 0)
__CHEVRONC_REFUSE(T, __shfl_up_sync, T, unsigned int, int = 0)
__CHEVRONC_REFUSE(T, __shfl_down_sync, T, unsigned int, int = 0)
__CHEVRONC_REFUSE(T, __shfl_xor_sync, T, int, int = 0)
__CHEVRONC_REFUSE(int, __all_sync, int)
__CHEVRONC_REFUSE(int, __any_sync, int)
__CHEVRONC_REFUSE(int, __uni_sync, int)
__CHEVRONC_REFUSE(__chevronc_mask, __ballot_sync, int)
__CHEVRONC_REFUSE(__chevronc_mask, __match_any_sync, T)
__CHEVRONC_REFUSE(__chevronc_mask, __match_all_sync, T, int *)
__CHEVRONC_REFUSE(T, __reduce_add_sync, T)
__CHEVRONC_REFUSE(T, __reduce_min_sync, T)
__CHEVRONC_REFUSE(T, __reduce_max_sync, T)
__CHEVRONC_REFUSE(T, __reduce_and_sync, T)
__CHEVRONC_REFUSE(T, __reduce_or_sync, T)
__CHEVRONC_REFUSE(T, __reduce_xor_sync, T)
#undef __CHEVRONC_REFUSE

#endif

#undef __CHEVRONC_SHUFFLE
#undef __CHEVRONC_VOTE
#undef __CHEVRONC_REDUCTION
