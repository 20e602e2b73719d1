// A value of a class is a template argument. Equal values name one instance, and one object.
// FLAGS: -std=c++20
#include "../test.h"

struct Size { int width, height; };

template <Size S> struct Grid { char cells[S.width * S.height]; };
template <Size S> const Size *object() { return &S; }
template <auto Value> const void *any_object() { return &Value; }
template <Size S> int width_of(Grid<S>) { return S.width; }

constexpr Size doubled(Size size) { return {2 * size.width, 2 * size.height}; }

int main() {
  SHOW(sizeof(Grid<Size{2, 3}>));
  SHOW(same<Grid<Size{2, 4}>, Grid<doubled({1, 2})>>);
  SHOW(same<Grid<Size{2, 4}>, Grid<Size{4, 2}>>);
  SHOW(object<Size{1, 2}>() == any_object<Size{1, 2}>());
  SHOW(width_of(Grid<Size{5, 1}>()));
}
