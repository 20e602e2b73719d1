// Declarations are of one template when they differ only in the names of parameters.
#include "../test.h"

template <class T, int N> auto scaled(T value, char (&)[N + 1]) -> decltype(value * N);
template <class T> struct Box {
  template <class U> auto sum(T left, U right) -> decltype(left + right);
};

int main() {
  char room[4];
  SHOW(scaled<int, 3>(5, room));
  SHOW(Box<char>().sum(1, 2L));
}

template <class U, int M> auto scaled(U other, char (&)[M + 1]) -> decltype(other * M) { return other * M; }
template <class A> template <class B> auto Box<A>::sum(A a, B b) -> decltype(a + b) { return a + b; }
