// Each access of an _Atomic object is indivisible, by an operator or through <stdatomic.h>.
// JUDGE: clang
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

struct pair { int low, high; };

atomic_int count;
_Atomic double total;
_Atomic(struct pair) last;
atomic_flag lock = ATOMIC_FLAG_INIT;
long guarded;

static void *work(void *unused) {
  for (int round = 0; round < 20000; ++round) {
    count++;
    total += 0.5;
    atomic_fetch_add_explicit(&count, 2, memory_order_relaxed);
    last = (struct pair){round, -round};
    while (atomic_flag_test_and_set(&lock)) {}
    ++guarded;
    atomic_flag_clear(&lock);
  }
  return unused;
}

int main(void) {
  pthread_t other;
  pthread_create(&other, 0, work, 0);
  work(0);
  pthread_join(other, 0);
  struct pair seen = last;
  printf("%d %g %d %ld %zu\n", count, atomic_load(&total), seen.low + seen.high, guarded, _Alignof(_Atomic(struct pair)));

  int items[4], expected = 0;
  int *_Atomic cursor = items;
  atomic_fetch_add(&cursor, 2);
  cursor++;
  int is_stored = atomic_compare_exchange_strong(&count, &expected, 1);
  printf("%d %d %d %d\n", (int)(cursor - items), is_stored, expected, atomic_exchange(&count, 5));
}
