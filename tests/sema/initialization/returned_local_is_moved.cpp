// A returned or thrown local is first treated as an rvalue.
#include "../test.h"

struct Wrapper {
  Wrapper(const Trace &) { printf("from lvalue "); }
  Wrapper(Trace &&) { printf("from rvalue "); }
};

Trace parameter(Trace trace) { return trace; }
Trace reference(Trace &trace) { return trace; }
Wrapper converted() {
  Trace trace(3);
  return (trace);
}

int main() {
  Trace kept(2);
  CASE("parameter") parameter(1);
  CASE("reference") reference(kept);
  CASE("converted") converted();
}
