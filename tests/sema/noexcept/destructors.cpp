// A destructor with no specification is noexcept unless that of a part is not, whatever its body does.
#include "../test.h"

void may_throw();
struct Written { ~Written() { may_throw(); } };
struct Throwing { ~Throwing() noexcept(false); };
struct Implicit { Throwing part; };
struct Derived : Throwing { ~Derived(); };
Throwing make() noexcept;

int main() {
  SHOW(noexcept(declval<Written &>().~Written()));
  SHOW(noexcept(declval<Implicit &>().~Implicit()));
  SHOW(noexcept(declval<Derived &>().~Derived()));
  SHOW(noexcept(make()));
  SHOW(noexcept(delete declval<Throwing *>()));
}
