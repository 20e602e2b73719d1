// Bases, then members, are initialised in the order of their declarations, and destroyed in reverse.
#include "../test.h"

struct First : Trace { using Trace::Trace; };
struct Second : Trace { using Trace::Trace; };

struct Whole : First, Second {
  Trace a, b{4}, c;
  Whole() : c(5), a(Trace(30).id / 10), Second(2), First(1) { printf("body "); }
};

int main() { Whole whole; }
