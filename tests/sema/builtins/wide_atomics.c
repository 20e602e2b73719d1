// FLAGS: -Wl,--no-as-needed -latomic
// Objects of 16 bytes, and of sizes that no instruction has, go to libatomic.
#include <stdio.h>

int main(void) {
  __int128 wide = 1, expected = 2;
  __atomic_fetch_add(&wide, (__int128)3 << 64, __ATOMIC_SEQ_CST);
  int stored = __atomic_compare_exchange_n(&wide, &expected, 0, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST);
  printf("%d %d %d\n", stored, (int)(expected >> 64), (int)__atomic_load_n(&wide, __ATOMIC_ACQUIRE));

  struct Triple { long a, b, c; } object = {1, 2, 3}, next = {4, 5, 6}, seen = {0};
  __atomic_load(&object, &seen, __ATOMIC_SEQ_CST);
  stored = __atomic_compare_exchange(&object, &seen, &next, 1, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED);
  __atomic_exchange(&object, &seen, &next, __ATOMIC_SEQ_CST);
  printf("%d %ld %ld\n", stored, object.c, next.c);
  __atomic_store(&object, &next, __ATOMIC_RELEASE);
  printf("%ld\n", object.a);
}
