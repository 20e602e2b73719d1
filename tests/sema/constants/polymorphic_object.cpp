// A polymorphic object with a constexpr constructor is ready before any dynamic initialiser runs.
#include <stdio.h>
struct Named { constexpr Named() {} virtual const char *name() const { return "named"; } };
struct Sized { int size; constexpr Sized(int size) : size(size) {} virtual int get() const { return size; } };
struct Both : Named, Sized {
  constexpr Both(int size = 0) : Sized(size) {}
  int get() const override { return size + 100; }
};
struct Holder { int tag; Both parts[2]; };
extern Both both;
extern Holder holder;
int show(const Both &object) { return printf("%s %d\n", object.name(), static_cast<const Sized &>(object).get()); }
int early = show(both) + show(holder.parts[1]);
Both both(3);
Holder holder{1};
int main() { constexpr Both local; show(local); }
