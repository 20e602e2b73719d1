// A signature may call an operator, a conversion or a destructor by name.
#include "../test.h"

struct Ordered {
  bool operator>(Ordered) const;
  explicit operator int() const;
};

template <class T, class = decltype(declval<T>().operator>(declval<T>()))> int member(int) { return 1; }
template <class T> int member(...) { return 0; }
template <class T, class = decltype(declval<T>().operator int())> int converts(int) { return 1; }
template <class T> int converts(...) { return 0; }

int main() { printf("%d %d %d %d\n", member<Ordered>(0), member<int>(0), converts<Ordered>(0), converts<int>(0)); }
