// A defaulted == compares bases, members and array elements in order, up to the first difference.
// FLAGS: -std=c++20
#include "../test.h"

struct Part {
  int value;
  bool operator==(const Part &other) const {
    printf("%d==%d ", value, other.value);
    return value == other.value;
  }
};
struct Whole : Part {
  Part items[2];
  int bits : 3;
  bool operator==(const Whole &) const = default;
};
struct ByValue {
  int value;
  friend bool operator==(ByValue, ByValue) = default;
};

static_assert(ByValue{1} == ByValue{1} && noexcept(ByValue{} != ByValue{}));

int main() {
  Whole whole{1, 2, 3, 1};
  SHOW(whole == Whole{1, 2, 3, 1});
  SHOW(whole == Whole{1, 9, 3, 1});
  SHOW(whole != Whole{1, 2, 3, 2});
}
