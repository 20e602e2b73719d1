// A virtual call in a constant expression goes by the dynamic type.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"

struct Shape {
  constexpr virtual int sides() const { return 0; }
  constexpr virtual ~Shape() {}
};
struct Polygon : Shape {
  int count;
  constexpr Polygon(int count) : count(count) {}
  constexpr int sides() const override { return count; }
  constexpr ~Polygon() override {}
};

constexpr int sides_on_the_heap() {
  Shape *shape = new Polygon(5);
  int sides = shape->sides() + 10 * shape->Shape::sides() + 100 * dynamic_cast<Polygon *>(shape)->count;
  delete shape;
  return sides;
}
constexpr Polygon triangle(3);
constexpr const Shape &shape = triangle;

int main() {
  constexpr int first = shape.sides(), second = sides_on_the_heap();
  printf("%d %d %d\n", first, second, shape.sides());
}
