// Overflow is judged on the exact result, for any three integer types, folded or not.
#include <stdio.h>

template <class T> constexpr T largest() { return T(-1) > 0 ? T(-1) : T(~(unsigned __int128)0 >> (129 - 8 * sizeof(T))); }

template <class A, class B, class R> constexpr unsigned long digest(A one = 1) {
  const A lefts[] = {0, one, A(-1), A(100), largest<A>(), A(-largest<A>() - 1)};
  const B rights[] = {0, 2, B(-1), largest<B>(), B(-largest<B>() - 1)};
  unsigned long sum = 0;
  for (A left : lefts)
    for (B right : rights) {
      R added = 0, subtracted = 0, multiplied = 0;
      int flags = __builtin_add_overflow(left, right, &added) + 2 * __builtin_sub_overflow(left, right, &subtracted) +
                  4 * __builtin_mul_overflow(left, right, &multiplied);
      sum = ((sum * 31 + flags) * 31 + (unsigned long)added) * 31 + (unsigned long)subtracted + 7 * (unsigned long)multiplied;
    }
  return sum;
}

template <class A, class B, class R> void show() {
  constexpr unsigned long folded = digest<A, B, R>();
  volatile A one = 1;
  printf("%lx %lx\n", folded, digest<A, B, R>(one));
}

int main() {
  show<int, int, int>();
  show<unsigned long, unsigned long, unsigned long>();
  show<unsigned long, unsigned long, long>();
  show<unsigned long, int, unsigned long>();
  show<long, unsigned, short>();
  show<signed char, unsigned char, unsigned char>();
  show<short, short, long>();
#ifndef WORDS_ONLY
  show<unsigned __int128, __int128, __int128>();
  show<__int128, __int128, __int128>();
  show<long, int, unsigned __int128>();
#endif
  long product;
  unsigned sum;
  printf("%d %d\n", __builtin_smull_overflow(1l << 62, 2, &product), __builtin_uadd_overflow(1, 2, &sum));
  printf("%ld %u %d\n", product, sum, __builtin_add_overflow_p(100, 100, (signed char)0));
}
