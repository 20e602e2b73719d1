// Bindings to arrays, to members, and through std::tuple_size.

#include "trace.h"
#include <tuple>

struct Point { int x; unsigned y; };
struct Inherited : Point {};
struct Owner { Trace trace; int &alias; };

class Span {
  int low = 3, high = 8;

public:
  template <int N> int &get() { return N == 0 ? low : high; }
};
namespace shapes {
struct Square { int side; };
template <std::size_t N> long get(const Square &square) { return N == 0 ? square.side : square.side * square.side; }
} // namespace shapes
namespace std {
template <> struct tuple_size<Span> { static constexpr size_t value = 2; };
template <size_t N> struct tuple_element<N, Span> { using type = int; };
template <> struct tuple_size<shapes::Square> { static constexpr size_t value = 2; };
template <size_t N> struct tuple_element<N, shapes::Square> { using type = long; };
} // namespace std

template <class T> int sum(T pair) { auto [a, b] = pair; return a + b; }

int main() {
  int array[2] = {1, 2};
  auto [copied, also_copied] = array;
  auto &[first, second] = array;
  second = 20;
  SHOW(also_copied), SHOW(array[1]), SHOW(&first == array), SHOW(&copied == array);

  Point points[] = {{1, 2}, {3, 15}};
  for (auto &[x, y] : points) y += x;
  if (const auto [x, y] = points[1]; x > 0) SHOW(y);
  SHOW(sum(points[0])), SHOW(sum(Inherited{{4, 5}})), SHOW(sum(shapes::Square{3}));

  Span span;
  auto &[low, high] = span;
  high += low;
  SHOW(span.get<1>());
  CASE("lifetime") { auto &&[trace, alias] = Owner{7, array[0]}; alias = trace.id; printf("%d ", array[0]); }
}
