// The function objects of <functional> in device code.
// JUDGE: gcc
#include <functional>

#include "../on_device.h"

template <template <class> class... Binary> DEVICE void binary(int left, int right) {
  (printf("%d,%d ", Binary<int>()(left, right), Binary<void>()(right, left)), ...);
  printf("\n");
}

DEVICE void exercise() {
  binary<std::plus, std::minus, std::multiplies, std::divides, std::modulus>(14, 4);
  binary<std::equal_to, std::not_equal_to, std::less, std::less_equal, std::greater, std::greater_equal>(1, 2);
  binary<std::logical_and, std::logical_or, std::bit_and, std::bit_or, std::bit_xor>(6, 3);
  printf("%d %d %d\n", std::negate<int>()(1), std::logical_not<>()(1), std::bit_not<>()(1));
  int items[2];
  SHOW(std::less<int *>()(items, items + 1));
}
