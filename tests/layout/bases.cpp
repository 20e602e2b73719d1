// Bases, vtable pointers, reused tail padding, and empty classes that may not share an address.

#include "show.h"

template <class Base, class Derived> void show_base(const char *name) {
  alignas(Derived) static char room[sizeof(Derived)];
  printf("  %s at %td\n", name, (char *)static_cast<Base *>((Derived *)room) - room);
}
#define SHOW_BASE(derived, base) show_base<base, derived>(#base)
#define SHOW_LAST(type) SHOW(type), SHOW_FIELD(type, last)

struct Pod { int number; char letter; };
struct Constructed { int number; char letter; Constructed() {} };
struct Initialised { int number = 0; char letter; };
struct Destroyed { int number; char letter; ~Destroyed() {} };
struct Defaulted { int number; char letter; Defaulted() = default; };
class Private { int number; char letter; };
struct HoldsConstructed { Constructed member; char letter; };
struct Bits { int bits : 3; Bits() {} };
template <class Base> struct After : Base { char last; };
struct Twice : After<Pod> { char last; };
struct MoreBits : Bits { int more : 3; char last; };

struct Empty {};
struct Other {};
struct Tagged : Empty {};
struct alignas(8) AlignedEmpty {};
struct StartsEmpty { Empty first; int number; };
struct Empties : Empty, Other { int last; };
struct SameAsField : Empty { Empty last; };
struct SameAsElement : Empty { Tagged last[2]; };
struct SameWithinField : Empty { StartsEmpty last; };
struct AlsoTagged : Empty {};
struct SameBase : Tagged, AlsoTagged {};
struct SameAfterData : StartsEmpty, Tagged { char last; };
struct EmptyAfterData : Pod, Empty { char last; };

struct Dynamic { virtual void method() {} char last; };
struct Interface { virtual void other() {} };
struct AddsVtable : Pod { virtual void method() {} char last; };
struct PrimarySecond : Pod, Dynamic { char last; };
struct TwoVtables : Dynamic, Interface { char last; };
struct EmptyAndVtable : Empty { virtual void method() {} Empty last; };

struct __attribute__((packed)) PackedDerived : Pod { char letter; int last; };
struct __attribute__((packed)) PacksClass { char letter; Constructed last; };
#pragma pack(2)
struct PragmaDerived : After<Empty>, Pod { virtual void method() {} long last; };
#pragma pack()

struct MethodPointer { char first; void (Empty::*last)(); };

int main() {
  SHOW_LAST(After<Pod>), SHOW_LAST(After<Constructed>), SHOW_LAST(After<Initialised>), SHOW_LAST(After<Destroyed>);
  SHOW_LAST(After<Defaulted>), SHOW_LAST(After<Private>), SHOW_LAST(After<HoldsConstructed>);
  SHOW_LAST(Twice), SHOW_LAST(MoreBits);

  SHOW(Tagged), SHOW_LAST(Empties), SHOW_LAST(After<AlignedEmpty>), SHOW_LAST(SameAsField), SHOW_LAST(SameAsElement);
  SHOW_LAST(SameWithinField), SHOW(SameBase), SHOW_BASE(SameBase, AlsoTagged), SHOW_LAST(After<SameBase>);
  SHOW_LAST(SameAfterData), SHOW_BASE(SameAfterData, Tagged), SHOW_LAST(EmptyAfterData), SHOW_BASE(EmptyAfterData, Empty);

  SHOW_LAST(Dynamic), SHOW_LAST(After<Dynamic>), SHOW_LAST(AddsVtable), SHOW_BASE(AddsVtable, Pod);
  SHOW_LAST(PrimarySecond), SHOW_BASE(PrimarySecond, Pod), SHOW_LAST(TwoVtables), SHOW_BASE(TwoVtables, Interface);
  SHOW_LAST(EmptyAndVtable), SHOW_LAST(PackedDerived), SHOW_LAST(PacksClass);
  SHOW_LAST(PragmaDerived), SHOW_BASE(PragmaDerived, Pod), SHOW_LAST(MethodPointer);
}
