// A static object with a constant initialiser has its value before any code runs.
#include "../test.h"

struct Literal {
  int value;
  constexpr Literal(int value) : value(value) {}
};
extern Literal later;
extern int &reference;

int early = later.value + reference;

Literal later(20);
int &reference = later.value;

int main() { SHOW(early); }
