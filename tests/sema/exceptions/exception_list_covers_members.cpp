// `throw(T)` covers a constructor's initialisers and handlers, and the members that a destructor destroys.
// FLAGS: -std=c++14
#include <cstdio>
#include <exception>
int fail() { throw 1.5; }
struct Made { int value; Made() throw(int) : value(fail()) {} };
struct Tried { int value; Tried() throw(int) try : value(fail()) {} catch (double) { puts("handler"); } };
struct Part { ~Part() noexcept(false) { fail(); } };
struct Destroyed { Part part; ~Destroyed() throw(int) {} };
template <class T> void attempt() {
  try { T object; } catch (int) { puts("replaced"); } catch (double) { puts("escaped"); }
}
int main() {
  std::set_unexpected([] { throw 1; });
  attempt<Made>();
  attempt<Tried>();
  attempt<Destroyed>();
}
