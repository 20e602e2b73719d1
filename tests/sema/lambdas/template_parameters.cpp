// A lambda may have template parameters and constraints.
// FLAGS: -std=c++20
#include "../test.h"

template <int...> struct Indices {};

int main() {
  auto length = []<class T, int N>(T (&)[N]) { return N; };
  auto sum = []<int... I>(Indices<I...>, auto start) { return (start + ... + I); };
  auto size = []<class T>() { return sizeof(T); };
  auto small = []<class T> requires(sizeof(T) == 1)(T) {};
  auto accepts = [](auto function, auto value) { return requires { function(value); }; };
  SHOW(length("four"));
  SHOW(sum(Indices<1, 2, 3>(), 10));
  SHOW(size.operator()<long>());
  SHOW(accepts(small, 'a'));
  SHOW(accepts(small, 1));
}
