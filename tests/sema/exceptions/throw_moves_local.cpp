// `throw` moves a local or a parameter, unless a handler of the same function could still use it.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"
struct Loud {
  Loud() {}
  Loud(const Loud &) { puts("copy"); }
  Loud(Loud &&) { puts("move"); }
};
struct MoveOnly {
  MoveOnly() {}
  MoveOnly(MoveOnly &&) { puts("move only"); }
};
void local() { Loud loud; throw loud; }
void move_only() { MoveOnly only; throw only; }
void parameter(Loud loud) { throw loud; }
void referred(Loud &loud) { throw loud; }
void from_handler() {
  Loud loud;
  try { throw 1; } catch (int) { throw loud; }
}
int main() {
  Loud outside;
  try { local(); } catch (...) {}
  try { move_only(); } catch (...) {}
  try { parameter({}); } catch (...) {}
  try { referred(outside); } catch (...) {}
  try { throw outside; } catch (...) {}
  try { Loud inside; throw inside; } catch (...) {}
  try { from_handler(); } catch (...) {}
}
