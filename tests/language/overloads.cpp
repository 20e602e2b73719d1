// Ranking of conversions, user-defined conversions, and argument-dependent lookup.

#include "trace.h"

struct A {};
struct B : A {};
struct C : B {};
enum Colour { Red };
enum Byte : unsigned char { Zero };

int number(int) { return 1; }
int number(long) { return 2; }
int number(double) { return 3; }
int number(unsigned char) { return 4; }

int pointer(void *) { return 1; }
int pointer(A *) { return 2; }
int pointer(B *) { return 3; }
int pointer(bool) { return 4; }
int pointer(...) { return 5; }

int binding(A &) { return 1; }
int binding(const A &) { return 2; }
int binding(A &&) { return 3; }
int nearest(const A &) { return 1; }
int nearest(const B &) { return 2; }

int generic(int) { return 1; }
template <class T> int generic(T) { return 2; }
template <class T> int generic(T *) { return 3; }
template <class T> int generic(const T *) { return 4; }
template <class T, int N> int length(T (&)[N]) { return N; }

struct Qualified {
  int get() & { return 1; }
  int get() const & { return 2; }
  int get() && { return 3; }
};
struct Meters {
  int value;
  Meters(int value) : value(value) {}
  explicit Meters(double) : value(-1) {}
  operator long() const { return value; }
  explicit operator bool() const { return false; }
};
struct Anything { template <class T> operator T() const { return sizeof(T); } };
struct ToReference { int held = 1; operator int &() { return held; } };
struct ToFunction { typedef int (*Function)(long); operator Function() const { return number; } };
struct Arrow { Meters meters = 6; Meters *operator->() { return &meters; } };
struct OuterArrow { Arrow operator->() { return {}; } };
int length(Meters meters) { return meters.value; }

namespace geometry {
struct Point { friend int hidden(Point) { return 1; } };
enum Axis { X };
int found(Point) { return 2; }
int found(Axis) { return 3; }
template <class T> int wrapped(T) { return 4; }
int operator-(Point, Point) { return 5; }
} // namespace geometry
struct Derived : geometry::Point {};
template <class> struct Wrapper {};
template <class T> int late(T value) { return declared_later(value); }
namespace geometry { int declared_later(Point) { return 6; } }

int main() {
  C c;
  const A constant = {};
  int array[3] = {};
  SHOW(number('a')), SHOW(number(1.0f)), SHOW(number(Red)), SHOW(number(Zero)), SHOW(number(true)), SHOW(number(Meters(1)));
  SHOW(pointer(&c)), SHOW(pointer(array)), SHOW(pointer(&constant)), SHOW(pointer(c));
  SHOW(binding(c)), SHOW(binding(constant)), SHOW(binding(C())), SHOW(nearest(c));
  SHOW(generic(1)), SHOW(generic(1L)), SHOW(generic(array)), SHOW(generic("text")), SHOW(generic<>(1)), SHOW(length(array));
  Qualified qualified;
  SHOW(qualified.get()), SHOW(((const Qualified &)qualified).get()), SHOW(Qualified().get());
  Meters copied = 2.5, direct(2.5);
  SHOW(copied.value), SHOW(direct.value), SHOW(copied + 1), SHOW(copied ? 1 : 2), SHOW(length('a')), SHOW(length({7}));
  short small = Anything();
  ToReference reference;
  int &bound = reference;
  bound += 4;
  SHOW(small), SHOW(reference.held), SHOW(ToFunction()(1)), SHOW(OuterArrow()->value);
  int (*chosen)(double) = number, (*instance)(char *) = generic;
  SHOW(chosen(0)), SHOW(instance(nullptr));
  geometry::Point point;
  SHOW(hidden(point)), SHOW(found(Derived())), SHOW(found(geometry::X)), SHOW(wrapped(Wrapper<geometry::Point *>()));
  SHOW(point - point), SHOW(late(point));
}
