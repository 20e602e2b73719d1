// When a part copies only from a mutable object, so does the implicit copy of the whole.
#include "../test.h"

struct Part {
  Part() {}
  Part(Part &) { puts("copied"); }
  Part &operator=(Part &) { return say("assigned", *this); }
};
struct Derived : Part {};
struct Holder { Part part; };

int main() {
  Derived first, second = first;
  Holder third, fourth = third;
  second = first;
  SHOW(__is_constructible(Derived, const Derived &));
  SHOW(__is_assignable(Holder &, const Holder &));
}
