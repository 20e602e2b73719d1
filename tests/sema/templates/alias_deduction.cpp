// An alias template deduces its arguments through the constructors of its class.
// FLAGS: -std=c++20
#include "../test.h"

template <class A, class B> struct Pair { Pair(A, B) {} };
template <class T> using Keyed = Pair<long, T>;
template <class T> using Twins = Pair<T, T>;

int main() {
  Keyed keyed(1, 'a');
  Twins twins{1.5, 2.5};
  SHOW(same<decltype(keyed), Pair<long, char>>);
  SHOW(same<decltype(twins), Pair<double, double>>);
}
