// As with nvcc, <utility>, <type_traits> and <new> need no #include.
#include <stdio.h>

template <class F, class... A> int call(F function, A &&...arguments) {
  return function(std::forward<A>(arguments)...);
}
int twice(int value) { return 2 * value; }

int main() {
  int value;
  new (&value) int(4);
  printf("%d %d\n", call(twice, std::move(value)), std::is_same<int, int>::value);
}
