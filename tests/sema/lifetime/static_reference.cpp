// A temporary bound to a static reference lives until the program ends.
#include "../test.h"

struct Pair { Trace first, second; };

const Trace &global = Pair{1, 2}.second;

int local() {
  static const Trace &once = Trace(3);
  return once.id;
}

int main() {
  SHOW(global.id);
  SHOW(local());
  SHOW(local());
}
