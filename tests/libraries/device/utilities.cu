// The library's small functions and vocabulary types in device code.
// JUDGE: gcc
#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <tuple>
#include <utility>

#include "../on_device.h"

DEVICE int category(int &) { return 1; }
DEVICE int category(int &&) { return 2; }

DEVICE void functions() {
  int a = 1, b = 2;
  std::swap(a, b);
  SHOW(10 * std::min(a, b) + std::max(a, b));
  SHOW(std::max({3, 9, 4}) - std::min({3, 9, 4}));
  SHOW(category(std::move(a)));
  SHOW(category(std::forward<int &>(a)));
  SHOW(std::numeric_limits<short>::max());
  SHOW(std::numeric_limits<float>::epsilon());
  SHOW(std::numeric_limits<double>::infinity());
}

DEVICE void arrays() {
  std::array<int, 3> items{1, 2, 3}, other;
  other.fill(7);
  items.swap(other);
  SHOW(items[0] + other.front() + other.back() + other.at(1) + *other.data() + other.size());
  SHOW(*other.rbegin() + std::get<1>(other));
  SHOW((other < items) + (other == other));
}

DEVICE void pairs_and_tuples() {
  auto pair = std::make_pair(1, 2.5);
  std::tuple<int, double> tuple = pair;
  int whole;
  std::tie(whole, std::ignore) = tuple;
  auto [first, second, third] = std::tuple_cat(tuple, std::make_tuple('a'));
  SHOW(whole + first + second + third);
  SHOW(std::apply([](int a, double b) { return a * b; }, tuple));
  SHOW((pair < std::make_pair(1, 3.0)) + (tuple == std::make_tuple(1, 2.5)));
}

DEVICE void optionals() {
  std::optional<int> maybe;
  SHOW(maybe.value_or(4));
  maybe = 5;
  SHOW(maybe.has_value() + *maybe + maybe.value());
  maybe.reset();
  SHOW(maybe == std::nullopt);
  maybe.emplace(6);
  SHOW(maybe < std::make_optional(7));
}

DEVICE void exercise() {
  functions();
  arrays();
  pairs_and_tuples();
  optionals();
}
