// A function that is only declared may take an incomplete type by value, even if a virtual table names it.
#include <stdio.h>

struct Later;
struct Visitor {
  virtual int key();
  virtual void take(Later) __attribute__((weak));
};
int Visitor::key() { return 1; }

int main() { printf("%d\n", Visitor().key()); }
