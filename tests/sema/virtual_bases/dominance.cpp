// A member hides that of a virtual base along every path.
#include <stdio.h>
struct Top { int x = 1; virtual int f() = 0; };
struct Left : virtual Top { int x = 2; int f() override { return 3; } };
struct Right : virtual Top { int call() { return f(); } };
struct Bottom : Right, Left { int get() { return x; } };
int main() {
  Bottom bottom;
  printf("%d %d %d %d\n", bottom.x, bottom.get(), bottom.f(), bottom.call());
}
