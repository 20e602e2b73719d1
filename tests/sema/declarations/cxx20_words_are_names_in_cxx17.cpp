// Before C++20, its keywords are ordinary names and <=> is two tokens.
#include "../test.h"

struct Number {};
bool operator<=(Number, Number) { return true; }
template <bool (*)(Number, Number)> struct Holder { enum { value = 5 }; };

int main() {
  int concept = 1, requires = 2, consteval = 3, constinit = 4, char8_t = 5;
  SHOW(concept + requires + consteval + constinit + char8_t);
  SHOW(Holder<&operator<=>::value);
  SHOW(same<decltype(u8'a'), char>);
}
