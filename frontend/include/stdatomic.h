// C11's atomics, over the `__atomic` built-ins.
#pragma once

// C++23 has the same names, from its own library.
#if defined(__cplusplus) && __cplusplus > 202002L
#include_next <stdatomic.h>
#elif !defined(__cplusplus)

#include <stddef.h>
#include <stdint.h>

typedef enum {
  memory_order_relaxed = __ATOMIC_RELAXED,
  memory_order_consume = __ATOMIC_CONSUME,
  memory_order_acquire = __ATOMIC_ACQUIRE,
  memory_order_release = __ATOMIC_RELEASE,
  memory_order_acq_rel = __ATOMIC_ACQ_REL,
  memory_order_seq_cst = __ATOMIC_SEQ_CST
} memory_order;

typedef _Atomic _Bool atomic_bool;
typedef _Atomic char atomic_char;
typedef _Atomic signed char atomic_schar;
typedef _Atomic unsigned char atomic_uchar;
typedef _Atomic short atomic_short;
typedef _Atomic unsigned short atomic_ushort;
typedef _Atomic int atomic_int;
typedef _Atomic unsigned atomic_uint;
typedef _Atomic long atomic_long;
typedef _Atomic unsigned long atomic_ulong;
typedef _Atomic long long atomic_llong;
typedef _Atomic unsigned long long atomic_ullong;
typedef _Atomic unsigned short atomic_char16_t;
typedef _Atomic unsigned atomic_char32_t;
typedef _Atomic int atomic_wchar_t;

#define __CHEVRONC_ATOMIC(T) typedef _Atomic T atomic_##T;
#define __CHEVRONC_ATOMICS(width)                                                \
  __CHEVRONC_ATOMIC(int_least##width##_t) __CHEVRONC_ATOMIC(uint_least##width##_t) \
  __CHEVRONC_ATOMIC(int_fast##width##_t) __CHEVRONC_ATOMIC(uint_fast##width##_t)
__CHEVRONC_ATOMICS(8) __CHEVRONC_ATOMICS(16) __CHEVRONC_ATOMICS(32) __CHEVRONC_ATOMICS(64)
__CHEVRONC_ATOMIC(intptr_t) __CHEVRONC_ATOMIC(uintptr_t) __CHEVRONC_ATOMIC(intmax_t) __CHEVRONC_ATOMIC(uintmax_t)
__CHEVRONC_ATOMIC(size_t) __CHEVRONC_ATOMIC(ptrdiff_t)
#undef __CHEVRONC_ATOMIC
#undef __CHEVRONC_ATOMICS

#define ATOMIC_BOOL_LOCK_FREE 2
#define ATOMIC_CHAR_LOCK_FREE 2
#define ATOMIC_CHAR16_T_LOCK_FREE 2
#define ATOMIC_CHAR32_T_LOCK_FREE 2
#define ATOMIC_WCHAR_T_LOCK_FREE 2
#define ATOMIC_SHORT_LOCK_FREE 2
#define ATOMIC_INT_LOCK_FREE 2
#define ATOMIC_LONG_LOCK_FREE 2
#define ATOMIC_LLONG_LOCK_FREE 2
#define ATOMIC_POINTER_LOCK_FREE 2

#define ATOMIC_VAR_INIT(value) (value)
#define kill_dependency(value) (value)
#define atomic_init(object, value) atomic_store_explicit(object, value, __ATOMIC_RELAXED)
#define atomic_is_lock_free(object) __atomic_is_lock_free(sizeof *(object), object)
#define atomic_thread_fence(order) __atomic_thread_fence(order)
#define atomic_signal_fence(order) __atomic_signal_fence(order)

// The type of an object's value, which has no qualifiers.
#define __CHEVRONC_VALUE_OF(object) __typeof__((void)0, *(object))

#define atomic_load_explicit(object, order)                                       \
  __extension__({                                                                 \
    __CHEVRONC_VALUE_OF(object) __loaded;                                         \
    __atomic_load(object, &__loaded, order);                                      \
    __loaded;                                                                     \
  })
#define atomic_store_explicit(object, value, order)                               \
  __extension__({                                                                 \
    __CHEVRONC_VALUE_OF(object) __stored = (value);                               \
    __atomic_store(object, &__stored, order);                                     \
  })
#define atomic_exchange_explicit(object, value, order)                            \
  __extension__({                                                                 \
    __CHEVRONC_VALUE_OF(object) __exchanged = (value);                            \
    __atomic_exchange(object, &__exchanged, &__exchanged, order);                 \
    __exchanged;                                                                  \
  })
#define __CHEVRONC_COMPARE_EXCHANGE(is_weak, object, expected, value, success, failure) \
  __extension__({                                                                       \
    __CHEVRONC_VALUE_OF(object) __desired = (value);                                    \
    __atomic_compare_exchange(object, expected, &__desired, is_weak, success, failure); \
  })
#define atomic_compare_exchange_strong_explicit(...) __CHEVRONC_COMPARE_EXCHANGE(0, __VA_ARGS__)
#define atomic_compare_exchange_weak_explicit(...) __CHEVRONC_COMPARE_EXCHANGE(1, __VA_ARGS__)

// The built-ins move a pointer by bytes, and C moves it by elements. Class 5 is that of pointers.
#define __CHEVRONC_AMOUNT(object, amount)                                         \
  __builtin_choose_expr(__builtin_classify_type(*(object)) == 5,                  \
                        (ptrdiff_t)((__CHEVRONC_VALUE_OF(object))0 + 1) * (amount), (amount))
#define atomic_fetch_add_explicit(object, amount, order) \
  __atomic_fetch_add(object, __CHEVRONC_AMOUNT(object, amount), order)
#define atomic_fetch_sub_explicit(object, amount, order) \
  __atomic_fetch_sub(object, __CHEVRONC_AMOUNT(object, amount), order)
#define atomic_fetch_and_explicit(object, bits, order) __atomic_fetch_and(object, bits, order)
#define atomic_fetch_or_explicit(object, bits, order) __atomic_fetch_or(object, bits, order)
#define atomic_fetch_xor_explicit(object, bits, order) __atomic_fetch_xor(object, bits, order)

#define atomic_load(object) atomic_load_explicit(object, __ATOMIC_SEQ_CST)
#define atomic_store(object, value) atomic_store_explicit(object, value, __ATOMIC_SEQ_CST)
#define atomic_exchange(object, value) atomic_exchange_explicit(object, value, __ATOMIC_SEQ_CST)
#define atomic_fetch_add(object, amount) atomic_fetch_add_explicit(object, amount, __ATOMIC_SEQ_CST)
#define atomic_fetch_sub(object, amount) atomic_fetch_sub_explicit(object, amount, __ATOMIC_SEQ_CST)
#define atomic_fetch_and(object, bits) atomic_fetch_and_explicit(object, bits, __ATOMIC_SEQ_CST)
#define atomic_fetch_or(object, bits) atomic_fetch_or_explicit(object, bits, __ATOMIC_SEQ_CST)
#define atomic_fetch_xor(object, bits) atomic_fetch_xor_explicit(object, bits, __ATOMIC_SEQ_CST)
#define atomic_compare_exchange_strong(...) \
  __CHEVRONC_COMPARE_EXCHANGE(0, __VA_ARGS__, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)
#define atomic_compare_exchange_weak(...) \
  __CHEVRONC_COMPARE_EXCHANGE(1, __VA_ARGS__, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST)

typedef struct atomic_flag {
  atomic_bool __is_set;
} atomic_flag;

#define ATOMIC_FLAG_INIT {0}
#define atomic_flag_test_and_set_explicit(flag, order) __atomic_test_and_set((_Bool *)&(flag)->__is_set, order)
#define atomic_flag_clear_explicit(flag, order) __atomic_clear((_Bool *)&(flag)->__is_set, order)
#define atomic_flag_test_and_set(flag) atomic_flag_test_and_set_explicit(flag, __ATOMIC_SEQ_CST)
#define atomic_flag_clear(flag) atomic_flag_clear_explicit(flag, __ATOMIC_SEQ_CST)

#endif
