// Braces may be left out, bases come first, and what has no clause takes its default.
#include "../test.h"

struct Base { int first; };
struct Whole : Base {
  int items[2];
  char name[4];
  int last = first + items[1];
};
struct Converts { operator Base() const { return {7}; } };

void show(const Whole &whole) {
  printf("%d %d %d '%s' %d\n", whole.first, whole.items[0], whole.items[1], whole.name, whole.last);
}

int main() {
  show({{1}, {2, 3}, "ab", 4});
  show({1, 2, 3, "ab"});
  show({Converts(), {2}});
  show({});
}
