// fmt, whose C++20 interface checks each format string in a consteval constructor.
// FLAGS: -std=c++20 -DFMT_HEADER_ONLY
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <vector>

struct Point { int x, y; };

template <> struct fmt::formatter<Point> : fmt::formatter<int> {
  auto format(Point point, format_context &context) const {
    return fmt::format_to(context.out(), "({}, {})", point.x, point.y);
  }
};

int main() {
  fmt::print("{:>8.3f}|{:#x}|{:*^9}|{}\n", 3.14159, 255, "mid", 1e100);
  fmt::print("{} {}\n", Point{1, 2}, std::vector<int>{3, 4});
  try {
    fmt::print(fmt::runtime("{:d}"), "text");
  } catch (const fmt::format_error &error) {
    fmt::print("{}\n", error.what());
  }
}
