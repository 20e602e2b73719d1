// != is rewritten in terms of ==, and either may take its operands the other way round.
// FLAGS: -std=c++20
#include "../test.h"

struct Number {
  int value;
  bool operator==(int other) const { return say("called", value == other); }
};

int main() {
  Number one{1};
  SHOW(one == 1);
  SHOW(one != 1);
  SHOW(2 == one);
  SHOW(2 != one);
}
