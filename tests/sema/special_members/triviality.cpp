// A member that is defaulted where it is first declared may be trivial. One defaulted later is not.
#include "../test.h"

struct Defaulted { Defaulted() = default; Defaulted(const Defaulted &) = default; };
struct Later { Later(); Later(const Later &); };
Later::Later() = default;
Later::Later(const Later &) = default;
struct Initialized { int value = 1; };
struct Virtual { virtual void method(); };
struct MoveOnly { MoveOnly(const MoveOnly &) = delete; MoveOnly(MoveOnly &&) = default; };
struct Destroys { ~Destroys() {} };

#define FACTS(T) \
  printf(#T ": %d %d %d %d\n", __is_trivial(T), __is_trivially_copyable(T), __is_trivially_constructible(T), \
         __is_trivially_constructible(T, T))

int main() {
  FACTS(Defaulted);
  FACTS(Later);
  FACTS(Initialized);
  FACTS(Virtual);
  FACTS(MoveOnly);
  FACTS(Destroys);
}
