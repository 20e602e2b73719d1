// An unqualified name is not looked up in a dependent base, however that base is spelled.
#include "../test.h"

int which() { return 1; }
using Type = char;

template <class T> struct Base {
  int which() { return 2; }
  using Type = int;
};

template <class T> struct Outer {
  using Alias = Base<T>;
  struct Nested : Base<int> {};
  static constexpr int size = sizeof(T);

  struct ByAlias : Alias {
    int get() { return 100 * this->which() + 10 * which() + sizeof(Type); }
  };
  struct ByMemberClass : Nested { int get() { return which(); } };
  struct ByConstant : Base<char[size]> { int get() { return which(); } };
};

int main() {
  SHOW(Outer<int>::ByAlias().get());
  SHOW(Outer<int>::ByMemberClass().get());
  SHOW(Outer<int>::ByConstant().get());
}
