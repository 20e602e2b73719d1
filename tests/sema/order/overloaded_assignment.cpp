// JUDGE: clang
// An overloaded assignment evaluates its right operand first, unless it is written as a call.
#include <stdio.h>
struct Box { int value; void operator=(int) {} };
void operator+=(Box &, Box other) { printf("adds %d\n", other.value); }
Box box{1};
Box &left() { puts("left"); box.value++; return box; }
int right() { puts("right"); return 0; }
int main() {
  left() = right();
  left().operator=(right());
  left() += box;
}
