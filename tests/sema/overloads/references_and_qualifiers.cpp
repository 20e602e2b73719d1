// An rvalue prefers an rvalue reference, and fewer added qualifiers are better.
#include "../test.h"

int bind(int &) { return 1; }
int bind(const int &) { return 2; }
int bind(int &&) { return 3; }
int levels(int *const *) { return 1; }
int levels(const int *const *) { return 2; }
int function(void (&)()) { return 1; }
int function(void (&&)()) { return 2; }
void nothing() {}

struct Object {
  int get() & { return 1; }
  int get() const & { return 2; }
  int get() && { return 3; }
};

int main() {
  int number = 0, *pointer = &number;
  const int constant = 0;
  long wide = 0;
  printf("%d %d %d %d %d\n", bind(number), bind(constant), bind(0), bind(moved(constant)), bind(wide));
  printf("%d %d\n", levels(&pointer), function(nothing));
  Object object;
  const Object fixed{};
  printf("%d %d %d\n", object.get(), fixed.get(), Object().get());
}
