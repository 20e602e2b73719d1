// With equal conversions, a written operator beats a rewritten one, which beats a reversed one.
// FLAGS: -std=c++20
#include "../test.h"

struct A {};
struct B {};
bool operator==(A, B) { return say("A == B", true); }
bool operator==(B, A) { return say("B == A", true); }
bool operator<(A, B) { return say("A < B", true); }
int operator<=>(A, B) { return say("A <=> B", 0); }
bool operator<(A, long) { return say("A < long", true); }
int operator<=>(A, int) { return say("A <=> int", 0); }

int main() {
  SHOW(A() == B());
  SHOW(B() != A());
  SHOW(A() < B());
  SHOW(A() > B());
  SHOW(B() < A());
  SHOW(A() < 1);
}
