// A reference to a member or a base of a temporary extends the life of the whole object.
// JUDGE: clang
#include "../test.h"

struct Pair { Trace first, second; };
struct Derived : Trace { Trace extra; };

int main() {
  CASE("member") {
    const Trace &second = Pair{1, 2}.second;
    printf("using %d ", second.id);
  }
  CASE("member of a member") {
    int &&id = Pair{1, 2}.first.id;
    printf("using %d ", id);
  }
  CASE("base") {
    const Trace &base = Derived{1, 2};
    printf("using %d ", base.id);
  }
  CASE("pointer to member") {
    const Trace &first = Pair{1, 2}.*&Pair::first;
    printf("using %d ", first.id);
  }
}
