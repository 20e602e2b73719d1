// A member, a block's function declaration or a variable turns argument-dependent look-up off.
#include "../test.h"

namespace library {
struct Item {};
int which(Item, int) { return 1; }
}
int which(library::Item, long) { return 2; }

struct Class {
  int which(library::Item, long) { return 3; }
  int call() { return which(library::Item{}, 0); }
};

int main() {
  library::Item item;
  SHOW(which(item, 0));
  SHOW(Class().call());
  {
    using ::which;
    SHOW(which(item, 0));
  }
  {
    int which(library::Item, long);
    SHOW(which(item, 0));
  }
  auto which = [](library::Item, long) { return 4; };
  SHOW(which(item, 0));
}
