// GCC's `__sync` functions, which host code uses on memory that it shares with a kernel. Each is a full barrier.
#pragma once

#define __CHEVRONC_HOST_ATOMIC(name) template <class T> __attribute__((chevronc_builtin)) T __chevronc_atomic_##name
__CHEVRONC_HOST_ATOMIC(exchange)(T *address, T value, int scope);
__CHEVRONC_HOST_ATOMIC(add)(T *address, T value, int scope);
__CHEVRONC_HOST_ATOMIC(sub)(T *address, T value, int scope);
__CHEVRONC_HOST_ATOMIC(and)(T *address, T value, int scope);
__CHEVRONC_HOST_ATOMIC(or)(T *address, T value, int scope);
__CHEVRONC_HOST_ATOMIC(xor)(T *address, T value, int scope);
__CHEVRONC_HOST_ATOMIC(compare_exchange)(T *address, T expected, T value, int scope);

__attribute__((chevronc_builtin)) void __sync_synchronize();

#define __CHEVRONC_SYNC(name, update)                                                    \
  template <class T, class... Values> T name(volatile T *address, Values... values) {    \
    __sync_synchronize();                                                                \
    const T old = update(const_cast<T *>(address), T(values)..., __CHEVRONC_SCOPE_SYSTEM); \
    __sync_synchronize();                                                                \
    return old;                                                                          \
  }

__CHEVRONC_SYNC(__sync_fetch_and_add, __chevronc_atomic_add)
__CHEVRONC_SYNC(__sync_fetch_and_sub, __chevronc_atomic_sub)
__CHEVRONC_SYNC(__sync_fetch_and_and, __chevronc_atomic_and)
__CHEVRONC_SYNC(__sync_fetch_and_or, __chevronc_atomic_or)
__CHEVRONC_SYNC(__sync_fetch_and_xor, __chevronc_atomic_xor)
__CHEVRONC_SYNC(__sync_lock_test_and_set, __chevronc_atomic_exchange)
__CHEVRONC_SYNC(__sync_val_compare_and_swap, __chevronc_atomic_compare_exchange)

template <class T, class V> T __sync_add_and_fetch(volatile T *address, V value) {
  return __sync_fetch_and_add(address, value) + T(value);
}
template <class T, class V> T __sync_sub_and_fetch(volatile T *address, V value) {
  return __sync_fetch_and_sub(address, value) - T(value);
}
template <class T, class E, class V> bool __sync_bool_compare_and_swap(volatile T *address, E expected, V value) {
  return __sync_val_compare_and_swap(address, expected, value) == T(expected);
}
template <class T> void __sync_lock_release(volatile T *address) { __sync_lock_test_and_set(address, 0); }
