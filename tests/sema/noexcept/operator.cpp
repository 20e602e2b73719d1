// An expression may throw if any part of it that would be evaluated may.
#include <typeinfo>

#include "../test.h"

int risky();
int safe(int = 0) noexcept;
int defaulted(int = risky()) noexcept;
struct Base { virtual ~Base(); };
struct Derived : Base {};
extern Base *base;

int main() {
  SHOW(noexcept(safe()));
  SHOW(noexcept(safe(risky())));
  SHOW(noexcept(defaulted()));
  SHOW(noexcept(sizeof(risky())));
  SHOW(noexcept(true ? 1 : throw 1));
  SHOW(noexcept(new int));
  SHOW(noexcept(dynamic_cast<Derived *>(base)));
  SHOW(noexcept(dynamic_cast<Derived &>(*base)));
  SHOW(noexcept(typeid(*base)));
  SHOW(noexcept(typeid(risky())));
}
