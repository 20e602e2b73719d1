// A declared destructor or copy operation suppresses the implicit moves.
#include "../test.h"

struct Plain { Trace trace; };
struct Destructor { Trace trace; ~Destructor() = default; };
struct Assignment { Trace trace; Assignment &operator=(const Assignment &) = default; };

template <class T> void move_one() {
  T from{1};
  T to = moved(from);
  to = moved(from);
}

int main() {
  CASE("plain") move_one<Plain>();
  CASE("destructor") move_one<Destructor>();
  CASE("assignment") move_one<Assignment>();
}
