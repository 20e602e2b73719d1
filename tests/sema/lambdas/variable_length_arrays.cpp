// A variable-length array keeps its lengths inside a lambda.
// JUDGE: clang
#include <stdio.h>
int main() {
  int n = 3, row[n], grid[n][n + 1];
  for (int i = 0; i < 12; i++) grid[i / 4][i % 4] = row[i / 4] = i;
  typedef int Row[n];
  n = 100;
  int sum = 0;
  [&] { for (int x : row) sum += x; }();
  printf("%d %zu\n", sum, [&] { return sizeof row; }());
  printf("%d %d\n", [&] { return grid[2][1]; }(), [&grid] { return [&] { return grid[1][2]; }(); }());
  printf("%zu\n", [&] { return sizeof(Row); }());
  printf("%d\n", [&](auto i) { return grid[i][3]; }(2));
}
