// A defaulted <=> is lexicographic, has the weakest category of its parts, and brings a defaulted == with it.
// FLAGS: -std=c++20
#include <compare>

#include "../test.h"

struct Version {
  int major;
  char rest[2];
  auto operator<=>(const Version &) const = default;
};
struct Measured : Version {
  double score;
  friend auto operator<=>(const Measured &, const Measured &) = default;
};

static_assert(Version{1, 2, 3} < Version{1, 3, 0});

int main() {
  SHOW(same<decltype(Version() <=> Version()), std::strong_ordering>);
  SHOW(same<decltype(Measured() <=> Measured()), std::partial_ordering>);
  SHOW(Version{2, 0, 0} > Version{1, 9, 9});
  SHOW(Version{1, 2, 3} == Version{1, 2, 3});
  SHOW(Measured{1, 2, 3, 0.5} >= Measured{1, 2, 3, 0.25});
  SHOW((Measured{1, 2, 3, __builtin_nan("")} <=> Measured{1, 2, 3, 0}) == std::partial_ordering::unordered);
}
