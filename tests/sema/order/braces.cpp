// JUDGE: clang
// Braces give a constructor each argument as it was when its turn came.
#include <stdio.h>
struct Point { int x; };
struct Pair { Pair(Point point, int x) { printf("%d %d\n", point.x, x); } };
int main() { Point point{1}; Pair pair{point, ++point.x}; }
