// noexcept is part of a function's type.
#include <typeinfo>

#include "../test.h"

template <class> constexpr int kind = 0;
template <class R> constexpr int kind<R()> = 1;
template <class R> constexpr int kind<R() noexcept> = 2;
template <class R, bool Safe> bool deduced(R (*)() noexcept(Safe)) { return Safe; }

int risky() { return 0; }
int safe() noexcept { return 0; }

int main() {
  SHOW(kind<decltype(risky)>);
  SHOW(kind<decltype(safe)>);
  SHOW(kind<int() throw()>);
  SHOW(kind<int() noexcept(false)>);
  SHOW(deduced(safe));
  SHOW(deduced(risky));
  auto pointer = safe;
  SHOW(noexcept(pointer()));
  puts(typeid(pointer).name());
}
