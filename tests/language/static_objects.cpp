// When objects with static storage are made and destroyed.

#include "trace.h"
#include <stdlib.h>

Trace first(1), array[2] = {2, 3};
const Trace &extended = Trace(4);
namespace { Trace hidden(first.id + 4); }
struct Class { static Trace member; static inline int counted = rand() % 1; };
Trace Class::member(6);

struct Constant {
  int value;
  constexpr Constant(int value) : value(value) {}
  ~Constant() { printf("~constant "); }
};

Trace &once(int id) { static Trace trace(id); return trace; }
template <class T> int per_instance() { static int calls = printf("instance "); return calls++; }
void never_called() { static Trace trace(99); }
void handler() { printf("handler "); }

int main() {
  CASE("locals") once(7), atexit(handler), once(8);
  static Constant constant(1);
  CASE("instances") per_instance<int>(), per_instance<int>(), per_instance<char>();
  for (int pass = 0; pass < 2; pass++) static Trace in_loop(10 + pass);
  Trace automatic(20 + Class::counted);
  CASE("exit")
}
