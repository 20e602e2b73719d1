// Bases: construction, lookup, conversions and slicing.

#include "trace.h"

struct Left {
  Trace trace{1};
  int shared = 10;
  static int count;
  typedef long Number;
  enum { Limit = 4 };
  int which(int) { return 1; }
  int hidden() { return 1; }
};
int Left::count = 3;
struct Right {
  Trace trace;
  int shared = 20;
  Right(int id = 2) : trace(id) {}
  Right(int id, int shared) : trace(id), shared(shared) {}
  int own() const { return shared; }
};
struct Both : Left, Right {
  Trace trace{3};
  using Left::which;
  int which(double) { return 2; }
  int hidden() { return Left::hidden() + 10; }
  Number total() { return Left::shared + own() + count + Limit; }
};
struct Inheriting : Left, Right { using Right::Right; int extra = 5; };

struct Point { int x, y; };
struct Point3 : Point { int z; };
struct Padded { int number = 1; char letter = 'a'; };
struct InPadding : Padded { char tail = 'z'; };

template <class Derived> struct Counter {
  int twice() { return 2 * static_cast<Derived *>(this)->value; }
};
struct Concrete : Point, Counter<Concrete> { int value = 21; };
template <class T> struct Dependent : T {
  int sum() { return this->x + T::y; }
};

int main() {
  CASE("order") { Both both; }
  CASE("inherited constructor") { Inheriting a(7, 8); printf("%d %d ", a.own(), a.extra); }
  CASE("slicing") { Both both; Right right = both; right = both; }
  CASE("lookup") {
    Both both, *none = nullptr;
    Right *right = &both, &reference = both;
    SHOW(both.which(1)), SHOW(both.which(1.0)), SHOW(both.hidden()), SHOW(both.total()), SHOW(both.Right::shared);
    SHOW((char *)right - (char *)&both), SHOW(right == &both), SHOW(static_cast<Both *>(right) == &both);
    SHOW(static_cast<Both &>(reference).trace.id), SHOW((Right *)none == nullptr), SHOW((true ? right : &both)->own());
  }
  Point3 point = {{1, 2}, 3}, elided = {4, 5, 6};
  SHOW(point.y + point.z), SHOW(elided.x + elided.z), SHOW(Concrete().twice()), SHOW(Dependent<Point3>{point}.sum());
  InPadding packed;
  packed.tail = 'q';
  static_cast<Padded &>(packed) = Padded();
  SHOW(sizeof packed), SHOW(packed.tail);
}
