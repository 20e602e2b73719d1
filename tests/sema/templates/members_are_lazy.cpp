// An instance of a class instantiates only the bodies, default arguments and static members that are used.
#include "../test.h"

template <class T> struct Box {
  int broken() { return T::missing; }
  int with_default(int value = T::missing) { return value; }
  static int unused;
  struct Inner { typename T::missing member; };
  int later = T::missing;
  Box() : later(2) {}
};
template <class T> int Box<T>::unused = T::missing;

int main() {
  Box<int> box;
  SHOW(box.with_default(1) + box.later);
}
