// Overriding, through one base and through several.

#include "trace.h"

struct Shape {
  Shape() { printf("%s ", name()); }
  virtual ~Shape() { printf("~%s ", name()); }
  virtual const char *name() const { return "shape"; }
  virtual int area() const = 0;
  virtual int scaled(int factor = 2) const { return area() * factor; }
};
struct Printable {
  int width = 8;
  virtual ~Printable() = default;
  virtual Printable *self() { return this; }
  virtual Trace describe(int id) const { return id + width; }
  virtual bool operator==(const Printable &) const { return false; }
};
struct Square : Shape, Printable {
  Trace side;
  Square(int side) : side(side) { printf("%s ", name()); }
  const char *name() const override { return "square"; }
  int area() const override { return side.id * side.id; }
  int scaled(int factor = 3) const override { return Shape::scaled(factor) + 1; }
  Square *self() override { return this; }
  Trace describe(int id) const override { return id + side.id; }
  bool operator==(const Printable &) const override { return true; }
};
struct Cube final : Square {
  using Square::Square;
  ~Cube() { printf("~cube "); }
  int area() const final { return 6 * Square::area(); }
};

struct Plain { int number = 4; };
struct LateVirtual : Plain { virtual int get() { return number; } };
template <class T> struct Boxed : LateVirtual { int get() override { return sizeof(T) + number; } };

Cube global(1);

int main() {
  CASE("calls") {
    Cube cube(2);
    Shape &shape = cube;
    Printable *printable = &cube;
    SHOW(shape.area()), SHOW(shape.scaled()), SHOW(cube.scaled()), SHOW(cube.Square::area()), SHOW(global.area());
    SHOW(printable->self() == printable), SHOW(cube.self() == &cube), SHOW(*printable == cube);
    SHOW(printable->describe(10).id);
    Printable sliced = cube;
    SHOW(sliced.describe(1).id);
  }
  CASE("deleted by the first base") delete static_cast<Shape *>(new Cube(3));
  CASE("deleted by the second") delete static_cast<Printable *>(new Cube(4));
  Boxed<double> boxed, copy = boxed;
  LateVirtual *late = &copy;
  SHOW(late->get()), SHOW((char *)static_cast<Plain *>(late) - (char *)late);
}
