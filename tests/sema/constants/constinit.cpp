// A constinit variable is initialised before any code runs, and may then change.
// FLAGS: -std=c++20
#include "../test.h"

constexpr int twice(int value) { return 2 * value; }

extern constinit int counter;
int early = counter;
constinit int counter = twice(4);
constinit thread_local int own = twice(1);

int main() {
  static constinit int *pointer = &counter;
  ++*pointer;
  printf("%d %d %d\n", early, counter, ++own);
}
