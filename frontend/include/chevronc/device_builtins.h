// What device code cannot say in plain C++. Each built-in becomes one CIR operation that is the same for every target;
// the vendors' functions in chevronc/device/ are written in terms of them.
#pragma once

#include <chevronc/qualifiers.h>
#include <chevronc/vectors.h>

#define __CHEVRONC_DEVICE_BUILTIN __attribute__((chevronc_builtin, device))

// Where a thread is.
extern const __CHEVRONC_DEVICE_BUILTIN uint3 threadIdx;
extern const __CHEVRONC_DEVICE_BUILTIN uint3 blockIdx;
extern const __CHEVRONC_DEVICE_BUILTIN dim3 blockDim;
extern const __CHEVRONC_DEVICE_BUILTIN dim3 gridDim;

// In HIP it is a constant, as in ROCm up to 6, unless only the OpenCL driver will know it.
#if defined(__HIP__) && defined(__chevronc_warp_size__)
constexpr int warpSize = __chevronc_warp_size__;
#else
extern const __CHEVRONC_DEVICE_BUILTIN int warpSize;
#endif

// Barriers for a block. The last three also combine every thread's `predicate != 0`.
__CHEVRONC_DEVICE_BUILTIN void __syncthreads();
__CHEVRONC_DEVICE_BUILTIN int __syncthreads_count(int predicate);
__CHEVRONC_DEVICE_BUILTIN int __syncthreads_and(int predicate);
__CHEVRONC_DEVICE_BUILTIN int __syncthreads_or(int predicate);

// Memory fences for a block, a device, and the whole system.
__CHEVRONC_DEVICE_BUILTIN void __threadfence_block();
__CHEVRONC_DEVICE_BUILTIN void __threadfence();
__CHEVRONC_DEVICE_BUILTIN void __threadfence_system();

// Warps. A set of lanes has 64 bits on every target, and `T` is an integer or floating type of 32 or 64 bits.
typedef unsigned long long __chevronc_lanes;

__CHEVRONC_DEVICE_BUILTIN __chevronc_lanes __chevronc_active_lanes();
__CHEVRONC_DEVICE_BUILTIN void __chevronc_warp_barrier(__chevronc_lanes lanes);
__CHEVRONC_DEVICE_BUILTIN __chevronc_lanes __chevronc_vote_ballot(__chevronc_lanes lanes, bool predicate);
__CHEVRONC_DEVICE_BUILTIN bool __chevronc_vote_all(__chevronc_lanes lanes, bool predicate);
__CHEVRONC_DEVICE_BUILTIN bool __chevronc_vote_any(__chevronc_lanes lanes, bool predicate);

// The lanes that hold the caller's value.
template <class T> __CHEVRONC_DEVICE_BUILTIN __chevronc_lanes __chevronc_match_any(__chevronc_lanes lanes, T value);

// Another lane's value, within groups of `width` lanes.
template <class T>
__CHEVRONC_DEVICE_BUILTIN T __chevronc_shuffle_index(__chevronc_lanes lanes, T value, int source, int width);
template <class T>
__CHEVRONC_DEVICE_BUILTIN T __chevronc_shuffle_up(__chevronc_lanes lanes, T value, int distance, int width);
template <class T>
__CHEVRONC_DEVICE_BUILTIN T __chevronc_shuffle_down(__chevronc_lanes lanes, T value, int distance, int width);
template <class T>
__CHEVRONC_DEVICE_BUILTIN T __chevronc_shuffle_xor(__chevronc_lanes lanes, T value, int bits, int width);

// Relaxed atomic updates, each of which returns the old value. `scope` is always one of these literals.
#define __CHEVRONC_SCOPE_BLOCK 0
#define __CHEVRONC_SCOPE_DEVICE 1
#define __CHEVRONC_SCOPE_SYSTEM 2

template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_exchange(T *address, T value, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_add(T *address, T value, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_sub(T *address, T value, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_min(T *address, T value, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_max(T *address, T value, int scope);

// These take integers only. Increment and decrement are unsigned, and wrap around between zero and `limit`.
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_and(T *address, T value, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_or(T *address, T value, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_xor(T *address, T value, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_increment(T *address, T limit, int scope);
template <class T> __CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_decrement(T *address, T limit, int scope);
template <class T>
__CHEVRONC_DEVICE_BUILTIN T __chevronc_atomic_compare_exchange(T *address, T expected, T value, int scope);

// The device's cycle counter.
__CHEVRONC_DEVICE_BUILTIN long long clock64();

// Each target passes the arguments of printf in its own way.
extern "C" __CHEVRONC_DEVICE_BUILTIN int printf(const char *format, ...);
