// The parameters of a member template are distinct from those of its class, and from an inner lambda's.
#include "../test.h"

template <class... Outer> struct Zip {
  template <class... Inner> static int size(Inner...) { return (0 + ... + (sizeof(Outer) * sizeof(Inner))); }

  template <class T, class U> struct Pick { enum { value = 0 }; };
  template <class T> struct Pick<T, Zip<Outer..., T>> { enum { value = 1 }; };
};

template <class T> auto curry(T first) {
  return [=](auto second) { return [=](auto third) { return 100 * sizeof first + 10 * sizeof second + sizeof third; }; };
}

int main() {
  SHOW(Zip<char, int>::size(1L, short(1)));
  SHOW(Zip<char>::Pick<int, Zip<char, int>>::value);
  SHOW(Zip<char>::Pick<int, Zip<int, int>>::value);
  SHOW(curry('a')(1)(1L));
}
