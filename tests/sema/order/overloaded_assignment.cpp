// The right side of an overloaded = or += is evaluated before the left.
#include "../test.h"

struct Number {
  void operator=(int) {}
  void operator+=(int) {}
};
void operator-=(Number &, int) {}

int main() {
  Number number;
  CASE("=") say("left", number) = say("right", 1);
  CASE("+=") say("left", number) += say("right", 1);
  CASE("free -=") say("left", number) -= say("right", 1);
  CASE("as a call") say("object", number).operator=(say("argument", 1));
}
