// A temporary bound to a reference member of an aggregate lives as long as the aggregate, at any depth.
#include "../test.h"

struct Inner { const Trace &trace; };
struct Outer {
  Inner inner;
  Trace &&other;
};

int main() {
  CASE("nested") {
    Outer outer{{Trace(1)}, Trace(2)};
    printf("using ");
  }
  CASE("array") {
    Inner items[] = {{Trace(1)}, {Trace(2)}};
    printf("using ");
  }
  CASE("in a temporary that is itself extended") {
    const Inner &inner = Inner{Trace(1)};
    printf("using ");
  }
}
