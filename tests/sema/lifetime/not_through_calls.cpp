// A temporary that reaches a reference through a call dies at the end of the full expression.
#include "../test.h"

const Trace &pass(const Trace &trace) { return trace; }

struct Holder {
  const Trace &held;
  Holder(const Trace &trace) : held(trace) {}
};

int main() {
  CASE("function") const Trace &passed = pass(Trace(1));
  printf("after");
  CASE("constructor") Holder holder{Trace(2)};
  printf("after");
  CASE("pointer") const int &id = (&pass(Trace(3)))->id;
  printf("after");
}
