// Conversion functions are ranked by their object, and then by what follows their result.
#include "../test.h"

struct Number {
  operator int() const { return 1; }
  operator double() const { return 2; }
  explicit operator long() const { return 3; }
};
struct Short { operator short() const { return 0; } };
struct ByObject {
  operator char() { return 1; }
  operator int() const { return 2; }
};

int after(int) { return 1; }
int after(float) { return 2; }
int last(Trace *) { return 1; }
int last(...) { return 2; }

int main() {
  int whole = Number();
  double real = Number();
  long direct(Number{});
  int by_object = ByObject();
  printf("%d %g %ld %d %d %d\n", whole, real, direct, by_object, after(Short()), last(Short()));
}
