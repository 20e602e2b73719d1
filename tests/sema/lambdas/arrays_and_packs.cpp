// An array is captured element by element, and a pack as one capture for each element.
#include "../test.h"

template <class... T> auto sum_later(T... values) {
  return [=](auto first) { return (first + ... + values); };
}

int main() {
  Trace items[2] = {1, 2};
  auto copy = [items] { return items[1].id; };
  SHOW(copy());
  SHOW(sum_later(1, 2L, 'a')(100));
  SHOW(sum_later()(100));
}
