// Extension sees through parentheses, casts to references, and the right side of a comma.
// JUDGE: clang
#include "../test.h"

int main() {
  CASE("static_cast") {
    const Trace &kept = static_cast<const Trace &>(Trace(1));
    printf("using ");
  }
  CASE("const_cast") {
    Trace &kept = const_cast<Trace &>(static_cast<const Trace &>(Trace(1)));
    printf("using ");
  }
  CASE("comma") {
    Trace &&kept = (Trace(1), Trace(2));
    printf("using ");
  }
}
