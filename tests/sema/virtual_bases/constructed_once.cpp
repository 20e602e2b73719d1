// The complete object constructs a virtual base, first and once, and destroys it last.
#include <stdio.h>
struct Shared {
  int value;
  Shared(int value) : value(value) { printf("Shared %d\n", value); }
  Shared(const Shared &other) : value(other.value + 1) { printf("copy of %d\n", other.value); }
  ~Shared() { puts("~Shared"); }
};
struct Left : virtual Shared { Left() : Shared(1) { puts("Left"); } };
struct Right : virtual Shared { Right() : Shared(2) { puts("Right"); } };
struct Both : Left, Right {
  Both(int value) : Shared(value) {}
  Both() : Both(3) {}
};
struct Outer : Both { Outer() : Shared(4) {} };
int main() {
  Left left;
  Both both;
  Outer outer;
  Both copy = both;
  Right *none = nullptr;
  printf("%d %d %d\n", copy.value, outer.value, static_cast<Shared *>(none) == nullptr);
}
