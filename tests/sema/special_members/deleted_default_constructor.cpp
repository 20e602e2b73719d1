// An implicit default constructor is deleted when a part cannot be default-initialised.
#include "../test.h"

struct NeedsValue { NeedsValue(int); };
struct Hidden { private: Hidden(); };
struct Ambiguous { Ambiguous(int = 0); Ambiguous(char = 0); };

struct WithMember { NeedsValue member; };
struct WithInitializer { NeedsValue member = 1; };
struct WithBase : Hidden {};
struct WithArray { Ambiguous items[2]; };
struct WithReference { int &target; };
struct WithConstant { const int value; };
struct Defaulted { NeedsValue member; Defaulted() = default; };

int main() {
  SHOW(__is_constructible(WithMember));
  SHOW(__is_constructible(WithInitializer));
  SHOW(__is_constructible(WithBase));
  SHOW(__is_constructible(WithArray));
  SHOW(__is_constructible(WithReference));
  SHOW(__is_constructible(WithConstant));
  SHOW(__is_constructible(Defaulted));
}
