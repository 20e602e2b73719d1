// atomicAdd and its family. They are templates, so a program's own overload, such as atomicAdd for `double` or
// atomicMax for `float`, is chosen over them.
#pragma once

#include <chevronc/device_builtins.h>

template <class T> struct __chevronc_atomic_operand { enum { is_number = false, is_integer = false }; };
template <> struct __chevronc_atomic_operand<float> { enum { is_number = true, is_integer = false }; };
template <> struct __chevronc_atomic_operand<double> { enum { is_number = true, is_integer = false }; };

#define __CHEVRONC_ATOMIC_INTEGER(T) \
  template <> struct __chevronc_atomic_operand<T> { enum { is_number = true, is_integer = true }; };
__CHEVRONC_ATOMIC_INTEGER(int)
__CHEVRONC_ATOMIC_INTEGER(unsigned int)
__CHEVRONC_ATOMIC_INTEGER(long)
__CHEVRONC_ATOMIC_INTEGER(unsigned long)
__CHEVRONC_ATOMIC_INTEGER(long long)
__CHEVRONC_ATOMIC_INTEGER(unsigned long long)

#define __CHEVRONC_ATOMIC(name, operation, kind, scope)                                                     \
  template <class T> __CHEVRONC_DEVICE T name(T *address, typename __chevronc_same<T>::type value) {        \
    static_assert(__chevronc_atomic_operand<T>::is_##kind, #name " needs a plain " #kind " of 32 or 64 bits"); \
    return __chevronc_atomic##operation(address, value, scope);                                            \
  }

#define __CHEVRONC_ATOMICS(suffix, scope)                                                                   \
  __CHEVRONC_ATOMIC(atomicExch##suffix, _exchange, number, scope)                                            \
  __CHEVRONC_ATOMIC(atomicAdd##suffix, _add, number, scope)                                                  \
  __CHEVRONC_ATOMIC(atomicSub##suffix, _sub, number, scope)                                                  \
  __CHEVRONC_ATOMIC(atomicMin##suffix, _min, number, scope)                                                  \
  __CHEVRONC_ATOMIC(atomicMax##suffix, _max, number, scope)                                                  \
  __CHEVRONC_ATOMIC(atomicAnd##suffix, _and, integer, scope)                                                 \
  __CHEVRONC_ATOMIC(atomicOr##suffix, _or, integer, scope)                                                   \
  __CHEVRONC_ATOMIC(atomicXor##suffix, _xor, integer, scope)                                                 \
  __CHEVRONC_DEVICE unsigned int atomicInc##suffix(unsigned int *address, unsigned int limit) {             \
    return __chevronc_atomic_increment(address, limit, scope);                                              \
  }                                                                                                         \
  __CHEVRONC_DEVICE unsigned int atomicDec##suffix(unsigned int *address, unsigned int limit) {             \
    return __chevronc_atomic_decrement(address, limit, scope);                                              \
  }                                                                                                         \
  template <class T>                                                                                        \
  __CHEVRONC_DEVICE T atomicCAS##suffix(T *address, typename __chevronc_same<T>::type expected,             \
                                        typename __chevronc_same<T>::type value) {                          \
    static_assert(__chevronc_atomic_operand<T>::is_integer, "atomicCAS needs a plain integer of 32 or 64 bits"); \
    return __chevronc_atomic_compare_exchange(address, expected, value, scope);                             \
  }

__CHEVRONC_ATOMICS(, __CHEVRONC_SCOPE_DEVICE)
__CHEVRONC_ATOMICS(_block, __CHEVRONC_SCOPE_BLOCK)
__CHEVRONC_ATOMICS(_system, __CHEVRONC_SCOPE_SYSTEM)

__CHEVRONC_DEVICE unsigned short atomicCAS(unsigned short *address, unsigned short expected, unsigned short value) {
  return __chevronc_atomic_compare_exchange(address, expected, value, __CHEVRONC_SCOPE_DEVICE);
}

#ifdef __HIP__
__CHEVRONC_ATOMIC(safeAtomicAdd, _add, number, __CHEVRONC_SCOPE_DEVICE)
__CHEVRONC_ATOMIC(unsafeAtomicAdd, _add, number, __CHEVRONC_SCOPE_DEVICE)
#endif

#undef __CHEVRONC_ATOMIC_INTEGER
#undef __CHEVRONC_ATOMIC
#undef __CHEVRONC_ATOMICS
