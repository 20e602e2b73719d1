// The clauses of a braced list are evaluated in order, even as a constructor's arguments.
#include "../test.h"

struct Aggregate { int a, b, c; };
struct Constructed {
  Constructed(int a, int b, int c) { printf("%d%d%d", a, b, c); }
};

template <class... Words> void each(Words... words) { int unused[] = {say(words, 0)...}; }

int main() {
  int next = 0;
  CASE("aggregate") Aggregate{say("a", 1), say("b", 2), say("c", 3)};
  CASE("constructor") Constructed{++next + 0, ++next + 0, ++next + 0};
  CASE("pack") each("a", "b", "c");
}
