// An argument reaches an inherited constructor through any number of classes, even if it cannot be moved.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"

struct Pinned {
  int value;
  constexpr Pinned(int value) : value(value) {}
  Pinned(Pinned &&) = delete;
  constexpr ~Pinned() {}
};
struct Plain { int value; };
class Base {
 public:
  int sum;
  template <class T> constexpr Base(Pinned pinned, Plain plain, T &&rest) : sum(pinned.value + plain.value + rest) {}
};
struct Middle : Base { using Base::Base; };
struct Derived : Middle { using Middle::Middle; };

int main() {
  static_assert(Derived(1, {2}, 3).sum == 6);
  int rest = 4;
  SHOW(Derived(1, {2}, rest).sum);
}
