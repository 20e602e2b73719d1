// A span views an array, and keeps a fixed length in its type.
// FLAGS: -std=c++20
#include <array>
#include <cstdio>
#include <span>

int sum(std::span<const int> items) {
  int total = 0;
  for (int item : items) total += item;
  return total;
}

int main() {
  int plain[] = {1, 2, 3, 4};
  std::array<int, 2> array{5, 6};
  std::span whole(plain);
  whole.back() = 10;
  printf("%d %d %d\n", sum(whole), sum(whole.subspan(1, 2)), sum(array));
  printf("%zu %zu %zu\n", whole.first<3>().extent, sizeof whole, std::as_bytes(whole).size());
}
