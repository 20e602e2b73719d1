// A generic lambda captures the variables that it uses, not every word of its body.
#include "../test.h"

struct Object { int trace = 5; };

int main() {
  Trace trace(1);
  auto shadows = [=](auto value) {
    int trace = 1;
    return value + trace;
  };
  auto member = [=](auto object) { return object.trace; };
  auto parameter = [=](auto trace) { return trace; };
  printf("%d %d %d\n", shadows(1), member(Object()), parameter(3));
  printf("%zu %zu %zu\n", sizeof shadows, sizeof member, sizeof parameter);
}
