// A constexpr function may have a `try` and variables with no initialiser, if it writes them before it reads.
// FLAGS: -std=c++20
#include "../test.h"

struct Pair {
  int first, second;
  constexpr Pair() { first = second = 2; }
};

constexpr int sum(bool fails) {
  int items[2];
  Pair pair;
  try {
    if (fails) throw 1;
    items[0] = items[1] = pair.first;
  } catch (int) {
    return -1;
  }
  return items[0] + items[1];
}

int main() {
  constexpr int compiled = sum(false);
  printf("%d %d\n", compiled, sum(true));
}
