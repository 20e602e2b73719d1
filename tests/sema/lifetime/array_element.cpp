// A reference to an element of a temporary array extends the life of the whole array.
#include "../test.h"

int main() {
  using Pair = Trace[2];
  auto &&second = Pair{1, 2}[1];
  printf("using %d ", second.id);
}
