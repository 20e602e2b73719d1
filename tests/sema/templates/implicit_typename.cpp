// Where only a type can stand, C++20 needs no `typename`.
// FLAGS: -std=c++20
#include "../test.h"

template <class T, class Default = T::type> struct Box {
  using Alias = T::type;
  T::type member;
  T::type convert(T::type value) { return static_cast<T::type>(value + 1); }
};
template <class T> T::type make() { return *new T::type(3); }

int main() { printf("%d %d\n", Box<enable_if<true>>().convert(1), make<enable_if<true>>()); }
