// C++23's static operator(), which libstdc++ uses in every edition. The object is still evaluated.
// JUDGE: clang
#include "../test.h"

struct Twice {
  template <class T> static constexpr T operator()(T value) { return value + value; }
};

Twice make() { return puts("made"), Twice(); }

int main() {
  static_assert(Twice()(2) == 4);
  printf("%d\n", make()(21));
}
