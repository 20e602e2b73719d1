// C++20 captures a pack with an initialiser, a structured binding, and `this` beside `=`.
// FLAGS: -std=c++20
#include "../test.h"

template <class... T> auto keep(T &&...values) {
  return [... kept = moved(values)] { return (0 + ... + kept.id); };
}

struct Point {
  int x, y;
  int scaled(int factor) { return [=, this] { return x * factor; }(); }
};

int main() {
  Trace first(1), second(2);
  SHOW(keep(first, second)());
  auto [x, y] = Point{3, 4};
  SHOW([x, &y] { return x + y++; }());
  SHOW(Point{x, y}.scaled(y));
}
