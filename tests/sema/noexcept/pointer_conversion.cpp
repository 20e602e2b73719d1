// A pointer to a noexcept function converts to a plain one, but an exact match is better.
#include "../test.h"

void safe() noexcept {}
void risky() {}
struct Object { void method() noexcept {} };

int pick(void (*)()) { return 1; }
int pick(void (*)() noexcept) { return 2; }
template <class R> int plain(R (*)()) { return 3; }

int main() {
  void (&reference)() = safe;
  void (Object::*method)() = &Object::method;
  SHOW(pick(risky));
  SHOW(pick(safe));
  SHOW(plain(safe));
  SHOW(same<decltype(true ? &safe : &risky), void (*)()>);
  SHOW(&safe == &reference);
  SHOW(pick(+[]() noexcept {}));
}
