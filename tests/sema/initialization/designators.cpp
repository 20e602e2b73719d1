// Designators name members in order. Those left out take their default initialiser, or are value-initialised.
// FLAGS: -std=c++20
#include "../test.h"

struct Size { int width = 1, height = 2; };
struct Options {
  Trace name;
  Size size;
  int area = size.width * size.height;
  union { int whole; float real; };
};
struct Colour { int red, green; };

int which(Size) { return 1; }
int which(Colour) { return 2; }

int main() {
  Options options{.size = {.height = 5}, .real{0.5f}};
  printf("%d %d %d %g\n", options.name.id, options.size.width, options.area, options.real);
  printf("%d %d\n", which({.height = 1}), which({.red = 1}));
}
