// char8_t is a type of its own, and that of u8 literals.
// FLAGS: -std=c++20
#include <typeinfo>

#include "../test.h"

int which(char) { return 1; }
int which(unsigned char) { return 2; }
int which(char8_t) { return 3; }

int main() {
  SHOW(which(u8'a'));
  SHOW(same<decltype(u8"é"), const char8_t (&)[3]>);
  SHOW(u8"é"[0]);
  SHOW(same<decltype(+u8'a'), int>);
  puts(typeid(void (*)(char8_t)).name());
}
