// JUDGE: clang
// Every form of the __atomic and __sync functions, for each size that needs no library.
#include <stdio.h>

#define EXERCISE(T)                                                                               \
  {                                                                                               \
    T object = 5, expected = 1, other = 9, old;                                                   \
    __atomic_store_n(&object, 6, order);                                                          \
    SHOW(__atomic_load_n(&object, __ATOMIC_ACQUIRE)) SHOW(__atomic_exchange_n(&object, 7, order)) \
    SHOW(__atomic_compare_exchange_n(&object, &expected, 3, 0, order, __ATOMIC_RELAXED))          \
    SHOW(expected) SHOW(__atomic_compare_exchange(&object, &expected, &other, 0, 5, order))       \
    __atomic_exchange(&object, &expected, &old, __ATOMIC_ACQ_REL);                                \
    SHOW(old) __atomic_store(&object, &other, __ATOMIC_RELEASE);                                  \
    __atomic_load(&object, &old, order);                                                          \
    SHOW(old) UPDATE(add) UPDATE(sub) UPDATE(or) UPDATE(and) UPDATE(xor) UPDATE(nand)             \
    SHOW(__sync_val_compare_and_swap(&object, object, 2))                                         \
    SHOW(__sync_bool_compare_and_swap(&object, 3, 4)) SHOW(__sync_lock_test_and_set(&object, 1))  \
    __sync_lock_release(&object);                                                                 \
    printf("%lld\n", (long long)object);                                                          \
  }
#define SHOW(value) printf("%lld ", (long long)(value));
#define UPDATE(name)                                                                            \
  SHOW(__atomic_fetch_##name(&object, 109, order)) SHOW(__atomic_##name##_fetch(&object, 54, 0)) \
  SHOW(__sync_fetch_and_##name(&object, 27)) SHOW(__sync_##name##_and_fetch(&object, 77))

int main(int count, char **arguments) {
  int order = count - 1;
  EXERCISE(signed char) EXERCISE(unsigned short) EXERCISE(int) EXERCISE(unsigned long)

  int numbers[4], *pointer = numbers;
  SHOW(__atomic_add_fetch(&pointer, 2 * sizeof(int), order) - numbers)
  SHOW(__atomic_exchange_n(&pointer, numbers + 1, order) - numbers)
  SHOW(__sync_val_compare_and_swap(&pointer, numbers + 1, 0) - numbers) SHOW(!__atomic_load_n(&pointer, order))

  _Bool flag = 0;
  SHOW(__atomic_test_and_set(&flag, order)) SHOW(__atomic_test_and_set(&flag, __ATOMIC_ACQUIRE))
  __atomic_clear(&flag, __ATOMIC_RELEASE);
  SHOW(__atomic_exchange_n(&flag, 1, order)) SHOW(__atomic_load_n(&flag, order))

  _Alignas(8) struct Pair { float x, y; } pair = {1, 2}, next = {3, 4}, seen = {0, 0};
  SHOW(__atomic_compare_exchange(&pair, &seen, &next, 0, order, order)) SHOW(seen.y)
  SHOW(__atomic_compare_exchange(&pair, &seen, &next, 0, order, order)) SHOW(pair.y)

  __atomic_thread_fence(order);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  __sync_synchronize();
  _Static_assert(__atomic_always_lock_free(8, 0) && !__atomic_always_lock_free(3, 0), "");
  printf("%d %d\n", __atomic_is_lock_free(4, numbers), __atomic_always_lock_free(24, 0));
}
