// HIP's safe and unsafe atomic operations on floats.
//
// On some of AMD's GPUs the instructions for them do nothing to memory that the host shares, and flush subnormals. The
// unsafe forms use those instructions, and the safe ones never do.
#pragma once

#include <chevronc/device/atomics.h>

#define __CHEVRONC_UPDATE(name, ...)                                                                 \
  template <class T> __CHEVRONC_DEVICE T name(T *address, typename __chevronc_same<T>::type value) { \
    return __VA_ARGS__;                                                                              \
  }

__CHEVRONC_UPDATE(unsafeAtomicAdd, atomicAdd(address, value))
__CHEVRONC_UPDATE(unsafeAtomicMin, atomicMin(address, value))
__CHEVRONC_UPDATE(unsafeAtomicMax, atomicMax(address, value))

#ifdef __AMDGCN__

template <class T, class Change> __CHEVRONC_DEVICE T __chevronc_exchange_until_done(T *address, Change change) {
  const int order = __ATOMIC_RELAXED, scope = __HIP_MEMORY_SCOPE_AGENT;
  T old = __hip_atomic_load(address, order, scope);
  while (!__hip_atomic_compare_exchange_strong(address, &old, change(old), order, order, scope)) {}
  return old;
}

__CHEVRONC_UPDATE(safeAtomicAdd, __chevronc_exchange_until_done(address, [=](T old) { return old + value; }))
__CHEVRONC_UPDATE(safeAtomicMin,
                  __chevronc_exchange_until_done(address, [=](T old) { return value < old ? value : old; }))
__CHEVRONC_UPDATE(safeAtomicMax,
                  __chevronc_exchange_until_done(address, [=](T old) { return value > old ? value : old; }))

__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE float unsafeAtomicAdd(float *address, float value) {
  return __builtin_amdgcn_flat_atomic_fadd_f32(address, value);
}
#ifdef __AMDGCN_UNSAFE_FP_ATOMICS__
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE float atomicAdd(float *address, float value) {
  return unsafeAtomicAdd(address, value);
}
#endif

#else

__CHEVRONC_UPDATE(safeAtomicAdd, atomicAdd(address, value))
__CHEVRONC_UPDATE(safeAtomicMin, atomicMin(address, value))
__CHEVRONC_UPDATE(safeAtomicMax, atomicMax(address, value))

#endif

__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE void atomicAddNoRet(float *address, float value) {
  unsafeAtomicAdd(address, value);
}

#undef __CHEVRONC_UPDATE
