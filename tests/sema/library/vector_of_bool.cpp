// An item of a vector<bool> is a proxy, so a write to a copy of it reaches the vector.
#include <cstdio>
#include <vector>

int main() {
  std::vector<bool> seen(3);
  for (auto bit : seen) bit = true;
  printf("%d\n", int(seen[2]));
}
