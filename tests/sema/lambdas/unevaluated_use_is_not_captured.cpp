// Neither an unevaluated operand nor the value of a constant needs a capture.
// JUDGE: clang
#include "../test.h"

int main() {
  Trace trace(1);
  const long constant = 4;
  auto size = [=] { return sizeof trace + sizeof(decltype(trace)); };
  auto generic_size = [=](auto) { return sizeof trace; };
  auto value = [] { return constant; };
  auto generic_value = [](auto factor) { return factor * 1 + +constant; };
  printf("%zu %zu %ld %ld\n", size(), generic_size(0), value(), generic_value(1));
  printf("%zu %zu\n", sizeof size, sizeof generic_size);
}
