// A constant expression may use a reference to an unknown object, if it does not read the object.
// JUDGE: clang
// FLAGS: -std=c++23
#include "../test.h"

struct Box {
  int items[3];
  constexpr int size() const { return 3; }
};
template <class T, int N> constexpr int length(T (&)[N]) { return N; }

int measure(Box &box) {
  constexpr int sum = box.size() + length(box.items) + (&box == &box);
  return sum;
}

int main() {
  Box box;
  SHOW(measure(box));
}
