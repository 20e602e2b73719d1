// A friend that is defined in its class is found only through an argument of that class.
#include "../test.h"

template <class T> struct Number {
  Number(int) {}
  friend int which(Number) { return sizeof(T); }
};
int which(...) { return 0; }

int main() {
  SHOW(which(Number<char>(1)));
  SHOW(which(Number<int>(1)));
  SHOW(which(1));
}
