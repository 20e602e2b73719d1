// A reference to a conditional extends the temporary of whichever arm runs, and only that one is destroyed.
// JUDGE: clang
#include "../test.h"

struct Pair { Trace first, second; };

void choose(bool left) {
  CASE("prvalues") {
    const Trace &kept = left ? Trace(1) : Trace(2);
    printf("using %d ", kept.id);
  }
  CASE("xvalues") {
    Trace &&kept = left ? Pair{1, 2}.first : Pair{3, 4}.second;
    printf("using %d ", kept.id);
  }
}

int main() {
  choose(true);
  choose(false);
}
