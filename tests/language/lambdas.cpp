// Captures, generic lambdas, and closures as objects.

#include "trace.h"

auto at_namespace_scope = [](int x) { return x + 1; };
auto counter(int start) { return [start]() mutable { return start++; }; }
template <class F> int twice(F function, int x) { return function(function(x)); }
template <class T> T in_template(T x) { return [&](auto y) { return x * y; }(T(3)); }
template <class... Ts> int from_pack(Ts... values) { return [=] { return (values + ...); }(); }

struct Widget {
  int size = 2;
  int initialised = [this] { return size * 10; }();
  int scaled(int factor) const { return size * factor; }
  auto by_pointer() { return [=](int factor) { return scaled(factor) + size++; }; }
  auto by_copy() { return [*this] { return size; }; }
};

int main() {
  int a = 1, b = 2, array[2] = {3, 4};
  const int constant = 5;
  auto by_value = [=] { return a + array[1]; };
  auto by_reference = [&] { return ++a + array[1]; };
  auto mixed = [&, b] { return a * b; };
  auto initialised = [sum = a + b, &alias = b] { return alias += sum; };
  array[1] = 40;
  SHOW(by_value()), SHOW(by_reference()), SHOW(initialised()), SHOW(mixed()), SHOW(b), SHOW([] { return constant; }());
  SHOW(sizeof by_value), SHOW(sizeof mixed), SHOW(sizeof at_namespace_scope);
  SHOW([a](int x) { return [&](int y) { return [=] { return a + x + y; }(); }(10); }(100));
  SHOW([&]() -> int & { return a; }() = 7), SHOW([](int x = 4) { static int calls; return x + ++calls; }());

  auto first = counter(10), second = first;
  first();
  SHOW(first()), SHOW(second()), SHOW(twice(at_namespace_scope, 1)), SHOW(in_template(4)), SHOW(from_pack(1, 2L, 3));
  auto generic = [](auto x, const auto &...rest) { return sizeof x + sizeof...(rest); };
  auto factorial = [](auto self, int n) -> int { return n ? n * self(self, n - 1) : 1; };
  SHOW(generic('a')), SHOW(generic(1.0, 2, 3)), SHOW(factorial(factorial, 5));
  int (*pointer)(int) = at_namespace_scope;
  long (*from_generic)(long) = [](auto x) { return -x; };
  constexpr auto square = [](int x) { return x * x; };
  static_assert(square(3) == 9 && [](int x) { [&] { ++x; }(); return x; }(1) == 2);
  SHOW(pointer(1)), SHOW(from_generic(2)), SHOW((+square)(4));

  Widget widget;
  auto live = widget.by_pointer();
  auto snapshot = widget.by_copy();
  SHOW(live(10)), SHOW(widget.size), SHOW(snapshot()), SHOW(widget.initialised);
  CASE("captured objects") {
    Trace trace(1);
    auto copies = [trace] { return trace.id; };
    auto again = copies;
    auto owns = [held = moved(trace)] { return held.id; };
  }
}
