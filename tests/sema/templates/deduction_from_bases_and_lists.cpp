// Deduction looks at bases, at the length of a braced list, and at an overload set with one fitting member.
#include "../test.h"

template <int N> struct Level {};
struct Derived : Level<3> {};
template <class...> struct Chain {};
template <class T, class... Rest> struct Chain<T, Rest...> : Chain<Rest...> {};
struct Long : Chain<int, int> {};

template <int N> int level(const Level<N> *) { return N; }
template <class... T> int links(const Chain<T...> &) { return sizeof...(T); }
template <class T, int N> int length(const T (&)[N]) { return N; }
template <class R> int result_size(R (*)(int)) { return sizeof(R); }

char overloaded(int) { return 0; }
long overloaded(int, int) { return 0; }

int main() {
  Derived derived;
  SHOW(level(&derived));
  SHOW(links(Chain<int, int, int>{}));
  SHOW(links(Long{}));
  SHOW(length({1, 2, 3, 4}));
  SHOW(result_size(overloaded));
}
