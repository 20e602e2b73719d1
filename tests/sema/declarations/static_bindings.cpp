// Structured bindings may have static storage, and those of a tuple take their types from `tuple_element`.
// FLAGS: -std=c++20
#include <tuple>
#include "../test.h"

int number = 1, items[] = {2, 3};
auto [copy, reference] = std::tuple<int, int &>(4, number);
auto &[first, second] = items;
namespace inner { const auto [left, right] = items; }

inline int next() {
  static auto [count, trace] = std::pair<int, Trace>(0, 5);
  thread_local auto [low, high] = items;
  return ++count + ++low;
}

struct Narrow { template <int> long get() const { return 300; } };
template <> struct std::tuple_size<Narrow> { static constexpr int value = 1; };
template <> struct std::tuple_element<0, Narrow> { using type = unsigned char; };

int main() {
  auto [converted] = Narrow();
  static_assert(std::is_same_v<decltype(copy), int> && std::is_same_v<decltype(reference), int &>);
  static_assert(std::is_same_v<decltype(converted), unsigned char> && std::is_same_v<decltype(inner::left), const int>);
  reference = second = 9;
  next();
  printf("%d %d %d %d %d %d\n", copy, number, items[1], inner::right, converted, next());
}
