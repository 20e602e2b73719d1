// != and the relations may be defaulted, so that they have an address.
// FLAGS: -std=c++20
#include "../test.h"

struct Number {
  int value;
  bool operator==(const Number &) const = default;
  int operator<=>(const Number &other) const { return value - other.value; }
  bool operator!=(const Number &) const = default;
  bool operator<(const Number &) const = default;
};

int main() {
  auto differs = &Number::operator!=;
  auto less = &Number::operator<;
  SHOW((Number{1}.*differs)({2}));
  SHOW((Number{2}.*less)({1}));
}
