// An aggregate deduces its template arguments from its elements, with no guide.
// FLAGS: -std=c++20
#include "../test.h"

template <class A, class B> struct Pair { A first; B second; };
template <class T, int N> struct Array { T items[N]; };
template <class... F> struct Overloaded : F... { using F::operator()...; };

int main() {
  Pair pair{1, 2.5};
  Pair named{.first = 'a', .second = pair};
  Array array{{1L, 2L, 3L}};
  Overloaded visitor{[](int) { return 1; }, [](const char *) { return 2; }};
  SHOW(same<decltype(named), Pair<char, Pair<int, double>>>);
  SHOW(same<decltype(array), Array<long, 3>>);
  SHOW(visitor("text"));
}
