// A template's specification is instantiated only when it is needed, and a member's sees the whole class.
#include "../test.h"

template <class T> struct Box {
  void unused() noexcept(T::missing) {}
  void swap(T &other) noexcept(noexcept(T(moved(other)))) {}
};
template <class T> int pick(T, long) noexcept(T::missing);
template <class T> int pick(T, int) { return 1; }

struct Early {
  void first() noexcept(noexcept(later())) {}
  void later() noexcept {}
};
struct Risky { Risky(Risky &&); };

int main() {
  SHOW(noexcept(Box<int>().swap(declval<int &>())));
  SHOW(noexcept(Box<Risky>().swap(declval<Risky &>())));
  SHOW(pick(1, 1));
}
