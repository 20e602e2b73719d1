// A member of a class template may have constraints, which also tell its definitions apart.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Small = sizeof(T) <= 4;

template <class T> struct Box {
  int which();
  int which() requires Small<T>;
  int only_small() requires Small<T> { return 1; }
  int only_with_flag() requires T::flag { return T::missing; }
  template <class U> int wider(U) requires(sizeof(U) > sizeof(T));
};
template <class T> int Box<T>::which() requires Small<T> { return 2; }
template <class T> int Box<T>::which() { return 1; }
template <class T> template <class U> int Box<T>::wider(U) requires(sizeof(U) > sizeof(T)) { return 3; }

template struct Box<short>;
template <class B> concept HasOnlySmall = requires(B box) { box.only_small(); };

int main() {
  printf("%d %d %d\n", Box<long>().which(), Box<int>().which(), Box<int>().wider(1L));
  printf("%d %d\n", HasOnlySmall<Box<long>>, HasOnlySmall<Box<int>>);
}
