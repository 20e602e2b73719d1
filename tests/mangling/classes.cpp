// Constructors, destructors, vtables, type information and thunks.

struct First {
  First();
  virtual ~First();
  virtual First *clone();
};
First::First() {}
First::~First() {}
First *First::clone() { return this; }

namespace space {
struct Second {
  virtual ~Second();
  virtual Second *self();
  virtual void method(Second *) const;
};
struct Both : First, Second {
  Both(int);
  ~Both();
  Both *self();
  void method(Second *) const;
};
Both::Both(int) {}
Both::~Both() {}
Both *Both::self() { return this; }
void Both::method(Second *) const {}
} // namespace space

template <class T> struct Generic : First {
  First *clone() { return this; }
};
First *make() { return new Generic<int>; }

void methods(int (First::*)(int), int (First::*)(int) const, int (*)(int), int (First::*)(int), int (First::*)() &&) {}

struct Plain {
  int field;
  void method() const {}
};
template <int Plain::*, void (Plain::*)() const, int Plain::*> void members() {}
template void members<&Plain::field, &Plain::method, nullptr>();
