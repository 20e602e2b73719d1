// A generic lambda captures what its body names in evaluated code, in the order of first use.
// JUDGE: clang
#include <tuple>
#include "../test.h"

struct Counter {
  int count = 4;
  static int shared() { return 1; }
  int own() { return count; }
  void run() {
    auto statics = [=](auto) { return shared() + sizeof count; };
    auto pointer = [=](auto) { return &Counter::count; };
    SHOW(sizeof statics + sizeof pointer);
    SHOW([=](auto n) { return n + Counter::own(); }(1));
  }
};
template <class T> struct Same { using type = T; };
template <class... T> int sum(T... values) {
  return [=](auto first) { return [=] { return (first + ... + values); }(); }(1);
}

int main() {
  char a = 1, b = 2, c = 3;
  long wide = 9;
  auto ordered = [=](auto) { return c * b + a; };
  for (int field = 0; field < 3; field++) printf("%d ", reinterpret_cast<const char *>(&ordered)[field]);
  auto scopes = [=](auto pair) {
    for (int wide = 0; wide < 1; wide++) {}
    { auto [wide, other] = pair; }
    if (int wide = 0; wide) return wide;
    struct Local { int wide; };
    using Number = int;
    Same<Number>::type number = b;
    try {} catch (int wide) { return wide; }
    return Local{a}.wide + number + [wide = c](auto) { return wide; }(0) + int(sizeof wide);
  };
  printf("%zu %d\n", sizeof scopes, scopes(std::tuple(1, 2)));
  Counter().run();
  SHOW(sum(2, 3));
}
