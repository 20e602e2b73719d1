// An exception that throw(...) does not list goes to the unexpected handler, which may replace it.
// FLAGS: -std=c++14
#include <exception>
#include "../test.h"

int listed(int kind) throw(double, char) {
  if (kind == 1) throw 1.5;
  if (kind == 2) throw 2;
  return kind;
}
void replaced() throw(std::exception) { throw 3; }

struct Built {
  int value;
  Built(int kind) throw(double) : value(kind) { listed(value); }
};

int main() {
  std::set_unexpected([] { throw 2.5; });
  for (int kind = 0; kind < 3; kind++) {
    try {
      printf("%d\n", listed(Built(kind).value));
    } catch (double thrown) {
      printf("%g\n", thrown);
    }
  }
  try {
    replaced();
  } catch (std::bad_exception &) {
    puts("bad_exception");
  }
}
