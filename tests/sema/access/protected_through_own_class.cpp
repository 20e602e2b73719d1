// A derived class reaches a protected member only through objects of its own class.
// JUDGE: clang
struct Base {
protected:
  int value;
  static int shared;
};

struct Derived : Base {
  int own(Derived &other) { return other.value + Base::shared; }
  int foreign(Base &other) { return other.value; }  // error: protected
  int Base::*own_pointer() { return &Derived::value; }
  int Base::*foreign_pointer() { return &Base::value; }  // error: protected
};
