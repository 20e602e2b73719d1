// An inherited constructor passes its arguments on without a copy, and the other members take their defaults.
#include "../test.h"

struct Base {
  Base(Trace trace, int extra = 7) { printf("base %d %d ", trace.id, extra); }
  explicit Base(const char *) { printf("base of text "); }
  Base(double) { printf("base of double "); }
};
struct Derived : Base {
  using Base::Base;
  Derived(double) : Base("") { printf("own "); }
  Trace member{9};
};

int main() {
  CASE("inherited") { Derived derived(Trace(1)); }
  CASE("hidden") { Derived derived(1.5); }
  SHOW(__is_constructible(Derived, const Base &));
}
