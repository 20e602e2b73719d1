// The library's traits see that a defaulted member is deleted.
#include <cstdio>
#include <memory>
#include <type_traits>
#include <utility>

struct NeedsValue { NeedsValue(int); };
struct Holder { NeedsValue member; };
struct Owner {
  std::unique_ptr<int> pointer;
  Owner(const Owner &) = default;
  Owner(Owner &&) = default;
};

int main() {
  printf("%d %d %d\n", std::is_default_constructible_v<Holder>, std::is_copy_constructible_v<Owner>,
         std::is_copy_constructible_v<std::pair<int, std::unique_ptr<int>>>);
}
