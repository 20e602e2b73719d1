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

__CHEVRONC_DEVICE unsigned int __lane_id() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) % warpSize;
}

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

#define __CHEVRONC_VOTE(Result, name, builtin)                                                                \
  __CHEVRONC_DEVICE Result name##_sync(__chevronc_mask mask, int predicate) { return builtin(mask, predicate); } \
  __CHEVRONC_DEVICE Result name(int predicate) { return builtin(__chevronc_active_lanes(), predicate); }

__CHEVRONC_VOTE(int, __all, __chevronc_vote_all)
__CHEVRONC_VOTE(int, __any, __chevronc_vote_any)
__CHEVRONC_VOTE(__chevronc_mask, __ballot, __chevronc_vote_ballot)

__CHEVRONC_DEVICE int __uni_sync(__chevronc_mask mask, int predicate) {
  return __all_sync(mask, predicate) | !__any_sync(mask, predicate);
}

template <class T> __CHEVRONC_DEVICE __chevronc_mask __match_any_sync(__chevronc_mask mask, T value) {
  return __chevronc_match_any(mask, +value);
}

template <class T> __CHEVRONC_DEVICE __chevronc_mask __match_all_sync(__chevronc_mask mask, T value, int *all_equal) {
  *all_equal = __match_any_sync(mask, value) == __ballot_sync(mask, true);
  return *all_equal ? mask : 0;
}

// Each lane reads every participant in turn, which works for any mask.
#define __CHEVRONC_REDUCTION(name, combined)                                     \
  template <class T> __CHEVRONC_DEVICE T name(__chevronc_mask mask, T value) {   \
    __chevronc_mask rest = __ballot_sync(mask, true);                            \
    T total = __shfl_sync(mask, value, __ffsll(rest) - 1);                       \
    while (rest &= rest - 1) {                                                   \
      T next = __shfl_sync(mask, value, __ffsll(rest) - 1);                      \
      total = combined;                                                          \
    }                                                                            \
    return total;                                                                \
  }

__CHEVRONC_REDUCTION(__reduce_add_sync, total + next)
__CHEVRONC_REDUCTION(__reduce_min_sync, next < total ? next : total)
__CHEVRONC_REDUCTION(__reduce_max_sync, next > total ? next : total)
__CHEVRONC_REDUCTION(__reduce_and_sync, total & next)
__CHEVRONC_REDUCTION(__reduce_or_sync, total | next)
__CHEVRONC_REDUCTION(__reduce_xor_sync, total ^ next)

#undef __CHEVRONC_SHUFFLE
#undef __CHEVRONC_VOTE
#undef __CHEVRONC_REDUCTION
