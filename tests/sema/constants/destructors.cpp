// Destructors run in a constant expression, in the order that they would at run time.
// FLAGS: -std=c++20
#include "../test.h"

struct Digit {
  int &log, digit;
  constexpr ~Digit() { log = 10 * log + digit; }
};
struct Pair { Digit first, second; };

constexpr int order() {
  int log = 0;
  {
    Pair pair{{log, 1}, {log, 2}};
    Digit{log, 3};
    for (int digit = 4;; digit++) {
      Digit local{log, digit};
      if (digit == 5) break;
    }
  }
  return log;
}

int main() {
  constexpr int compiled = order();
  printf("%d %d\n", compiled, order());
}
