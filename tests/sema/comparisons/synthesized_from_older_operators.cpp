// A defaulted <=> that names its category can be made of a part's == and <. With `auto` it is deleted.
// FLAGS: -std=c++20
#include <compare>

#include "../test.h"

struct Old {
  int value;
  bool operator==(const Old &other) const { return say("==", value == other.value); }
  bool operator<(const Old &other) const { return say("<", value < other.value); }
};
struct Named {
  Old part;
  std::weak_ordering operator<=>(const Named &) const = default;
};
struct Deduced {
  Old part;
  auto operator<=>(const Deduced &) const = default;
};
template <class T> concept Ordered = requires(T value) { value < value; };

int main() {
  SHOW(Named{1} < Named{2});
  SHOW(Named{2} <= Named{2});
  SHOW(Ordered<Deduced>);
  SHOW(Deduced{1} == Deduced{1});
}
