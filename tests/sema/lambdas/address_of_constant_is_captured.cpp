// A constant whose address is taken is captured like any variable.
#include "../test.h"

const int *address(const int &value) { return &value; }

int main() {
  const int constant = 4;
  SHOW([&] { return &constant; }() == &constant);
  SHOW([&] { return address(constant); }() == &constant);
  SHOW([&](auto) { return &constant; }(0) == &constant);
  auto copy = [=] { return &constant; };
  SHOW(copy() != &constant && *copy() == 4 && sizeof copy == sizeof constant);
}
