// Substitution goes from left to right, and stops at the first failure.
#include "../test.h"

template <class T> struct Broken { using type = typename T::missing; };

template <class T, typename enable_if<sizeof(T) == 1>::type = 0> typename Broken<T>::type first(T);
int first(...) { return 1; }

template <class T> auto second(T, typename T::absent) -> typename Broken<T>::type;
int second(...) { return 2; }

int main() {
  SHOW(first(1));
  SHOW(second(1, 1));
}
