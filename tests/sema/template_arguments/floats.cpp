// Floats are template arguments, and are the same when their bits are.
// FLAGS: -std=c++20
#include "../test.h"

template <double Factor> double scaled(double value) { return Factor * value; }
template <auto Value> struct Constant {};

int main() {
  printf("%g\n", scaled<1.5>(4));
  SHOW(same<Constant<0.5>, Constant<1.0 / 2>>);
  SHOW(same<Constant<0.0>, Constant<-0.0>>);
  SHOW(same<Constant<0.5>, Constant<0.5f>>);
}
