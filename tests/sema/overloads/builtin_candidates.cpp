// A class that converts to a scalar can use the built-in operators, and one that converts to a function be called.
#include "../test.h"

int items[3] = {10, 20, 30};
int twice(int value) { return 2 * value; }

struct Pointer { operator int *() const { return items; } };
struct Reference { operator int &() const { return items[0]; } };
struct Function {
  using Type = int (*)(int);
  operator Type() const { return twice; }
};
enum Colour { red, green };
bool operator<(Colour, Colour) { return false; }

int main() {
  SHOW(Pointer()[1] + *(Pointer() + 2));
  SHOW(Pointer() == items);
  SHOW(++Reference());
  SHOW(Reference() += 2);
  SHOW(Reference() * 1.5);
  SHOW(Function()(4));
  SHOW(red < green);
  SHOW(red < 1);
}
