// Within the arguments of a consteval call, another need not be constant by itself.
// JUDGE: clang
// FLAGS: -std=c++20
#include <vector>
#include "../test.h"

consteval std::vector<int> squares(int count) {
  std::vector<int> all;
  for (int n = 0; n < count; n++) all.push_back(n * n);
  return all;
}
consteval int last(const std::vector<int> &all) { return all.back(); }
consteval int twice(int n) { return 2 * n; }
consteval int apply(int (*function)(int)) { return function(4); }
constexpr int table[] = {5, 6};
consteval const int &entry(int n) { return table[n]; }
template <class T> constexpr T escalated(T n) { return twice(n); }

int main() {
  printf("%d %d %d %d\n", last(squares(5)), apply(twice), &entry(1) == table + 1, escalated(8));
}
