// Pointers to fields and to methods, across bases too.

#include "trace.h"

// The class need not be complete yet.
struct Later;
int Later::*early_field = nullptr;

struct First { int a = 1; virtual int name() const { return 1; } };
struct Second {
  int b = 2, c = 3;
  int add(int x) { return b + x; }
  int add(int x, int y) { return c + x + y; }
  virtual int kind() const { return 20; }
  Trace make() const { return b; }
};
struct Both : First, Second {
  int d = 4;
  int kind() const override { return 30 + d; }
  int own(int x) { return d * x; }
};

int (Second::*table[])(int) = {&Second::add, nullptr};
int Both::*fields[] = {&Both::a, &Both::c, &Both::d, nullptr};
template <int Second::*Field> int read(const Second &object) { return object.*Field; }
template <int (Second::*Method)(int)> int call(Second &object) { return (object.*Method)(1); }
template <class R, class C, class... Ps> R invoke(R (C::*method)(Ps...), C &object, Ps... arguments) {
  return (object.*method)(arguments...);
}

int main() {
  Both both, *pointer = &both;
  int Second::*field = &Second::c, Second::*none = nullptr;
  int Both::*widened = field, Both::*still_none = none;
  pointer->*widened += 10;
  SHOW(both.*field), SHOW(both.*fields[1]), SHOW(both.*fields[2]), SHOW(!fields[3]), SHOW(still_none == nullptr);
  SHOW(widened == fields[1]), SHOW(static_cast<int Second::*>(widened) == field), SHOW(read<&Second::b>(both));

  int (Both::*method)(int) = table[0];
  int (Second::*overload)(int, int) = &Second::add;
  int (Both::*is_virtual)() const = &Second::kind;
  SHOW((both.*method)(5)), SHOW((pointer->*overload)(1, 2)), SHOW((both.*is_virtual)()), SHOW((Second().*&Second::kind)());
  SHOW(method == table[0]), SHOW(method != &Both::own), SHOW(table[1] == nullptr), SHOW(method ? sizeof method : 0);
  SHOW(call<&Second::add>(both)), SHOW(invoke(&Both::own, both, 3));
  CASE("class result") (both.*&Second::make)();
}
