// The arms of a conditional convert to each other, and keep their category when they can.
#include "../test.h"

struct Base {};
struct Derived : Base {};
struct Number { operator int() const; };

extern int number;
extern const int constant;
extern Base base;
extern Derived derived;

#define IS(Type, ...) SHOW(same<decltype(__VA_ARGS__), Type>)

int main() {
  IS(const int &, true ? number : constant);
  IS(int, true ? number : 1);
  IS(int &&, true ? moved(number) : moved(number));
  IS(int &, true ? number : throw 1);
  IS(Base &, true ? base : derived);
  IS(const Base *, true ? (const Base *)&base : &derived);
  IS(int, true ? Number() : 1);
  IS(const int *const *, true ? (int **)0 : (const int **)0);
}
