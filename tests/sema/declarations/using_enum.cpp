// `using enum` brings all of an enumeration's names into a scope, and a using-declaration one of them.
// FLAGS: -std=c++20
#include "../test.h"

enum class Colour { red, green, blue };
struct Palette { using enum Colour; };

const char *name(Colour colour) {
  switch (colour) {
    using enum Colour;
  case red: return "red";
  case green: return "green";
  default: return "other";
  }
}

int main() {
  using Colour::red;
  printf("%s %s %s\n", name(red), name(Palette::green), name(Palette().blue));
}
