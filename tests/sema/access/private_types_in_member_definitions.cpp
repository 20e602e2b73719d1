// The whole definition of a member or friend has its access, and an explicit instantiation needs none.
#include "../test.h"

class Box {
  struct Secret { int value; };
  struct Derived;
  static Secret shared;
  static Secret make(Secret);
  template <class T> static Secret convert(T);
  friend Secret peek();
};

struct Box::Derived : Box::Secret {};
Box::Secret Box::make(Box::Secret from) { return {from.value + 1}; }
template <class T> Box::Secret Box::convert(T value) { return {value}; }
Box::Secret Box::shared = Box::make(Box::convert(1));
Box::Secret peek() { return Box::shared; }

template <class T> struct Holder {};
template struct Holder<Box::Secret>;

int main() { SHOW(peek().value); }
