// The most specialised partial specialisation that matches is chosen.
#include "../test.h"

template <class A, class B, int N = 0> struct Kind { enum { value = 0 }; };
template <class A, class B, int N> struct Kind<A *, B, N> { enum { value = 1 }; };
template <class A, class B, int N> struct Kind<A *, B *, N> { enum { value = 2 }; };
template <class A, int N> struct Kind<A *, A *, N> { enum { value = 3 }; };
template <class A> struct Kind<A *, A *, 7> { enum { value = 4 }; };
template <class A, int N> struct Kind<A[N], A, N> { enum { value = 5 }; };

int main() {
  SHOW(Kind<int, int>::value);
  SHOW(Kind<int *, int>::value);
  SHOW(Kind<int *, char *>::value);
  SHOW(Kind<int *, int *>::value);
  SHOW(Kind<int *, int *, 7>::value);
  SHOW(Kind<int[2], int, 2>::value);
  SHOW(Kind<int[2], int, 3>::value);
}
