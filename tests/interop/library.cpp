#include "shapes.h"

Named::Named(char initial) : initial(initial) {}
Named::~Named() { printf("~Named %c\n", initial); }
const Named *Named::self() const { return this; }

Sized::~Sized() { printf("~Sized %d\n", grown(0)->sides); }
Sized *Sized::grown(int by) { return sides += by, this; }
int Sized::twice() const { return 2 * sides; }

Shape::Shape(short count) : Named('s'), corners(count) { sides = count; }
Shape::~Shape() { describe(); }
Shape *Shape::grown(int by) { return sides += by, corners += by, this; }
void Shape::describe() const { printf("shape %d %d\n", sides, corners); }

Label::Label(int length) : length(length) {}
Label::Label(const Label &other) : length(other.length + 1) {}
Label::~Label() { printf("~Label %d\n", length); }
Label relabel(Label label) { return label; }

Shape *make_shapes(int count) { return new Shape[2]{3, short(count)}; }

void inspect(Sized *sized, Sized *(Sized::*grow)(int), int (Sized::*measure)() const) {
  printf("%d\n", ((sized->*grow)(2)->*measure)());
  dynamic_cast<Named &>(*sized).describe();
  printf("%d\n", dynamic_cast<void *>(sized) == dynamic_cast<Shape *>(sized));
  delete sized;
}
