#include "shapes.h"

struct Square : Shape {
  char colour = 'r';
  Square() : Shape(4) {}
  ~Square() override { printf("~Square %c\n", colour); }
  const Square *self() const override { return this; }
};

struct Ring : Sized, Named {
  Ring() : Named('r') {}
  Ring *grown(int) override { return sides = 99, this; }
  const Ring *self() const override { return this; }
  void describe() const override { printf("ring %d\n", sides); }
};

int main() {
  inspect(new Square, &Sized::grown, &Sized::twice);
  Ring *ring = new Ring;
  printf("%c\n", static_cast<Named *>(ring)->self()->initial);
  inspect(ring, &Sized::grown, &Sized::twice);

  Shape *shapes = make_shapes(5);
  static_cast<Sized &>(shapes[0]) = shapes[1];
  delete[] shapes;
  printf("%d\n", relabel(Label(1)).length);
}
