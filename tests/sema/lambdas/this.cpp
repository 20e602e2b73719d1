// [=] captures the pointer `this`, and [*this] a copy of the object.
#include "../test.h"

struct Counter {
  int count = 1;
  static int twice(int value) { return 2 * value; }
  int scaled(int factor) const { return count * factor; }

  auto pointer() { return [=] { return count; }; }
  auto copy() { return [*this] { return count; }; }
  auto generic() { return [=](auto factor) { return scaled(factor); }; }
  auto needs_none() { return [=](int value) { return twice(value); }; }
};

int main() {
  Counter counter;
  auto pointer = counter.pointer();
  auto copy = counter.copy();
  auto generic = counter.generic();
  counter.count = 2;
  printf("%d %d %d %zu\n", pointer(), copy(), generic(10), sizeof counter.needs_none());
}
