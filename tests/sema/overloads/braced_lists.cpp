// A braced list prefers an initializer_list, and then the shortest array that holds it.
#include <initializer_list>

#include "../test.h"

struct Point { int x, y; };

int list(std::initializer_list<long>) { return 1; }
int list(Point) { return 2; }
int list(int) { return 3; }
int element(std::initializer_list<int>) { return 1; }
int element(std::initializer_list<double>) { return 2; }
int array(const int (&)[2]) { return 2; }
int array(const int (&)[3]) { return 3; }

int main() {
  printf("%d %d %d\n", list({1, 2}), list({1}), list({}));
  printf("%d %d\n", element({1, 'a'}), element({1.f, 2.0}));
  printf("%d %d\n", array({1, 2}), array({1, 2, 3}));
}
