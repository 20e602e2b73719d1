// Which special members a class gets, and the order in which they treat its parts.

#include "trace.h"

struct Base { Trace base{1}; };
struct Implicit : Base { Trace first{2}, array[2] = {3, 4}; int plain = 5; };
struct CopyOnly { Trace member{6}; CopyOnly() {} CopyOnly(const CopyOnly &) = default; };
struct HasDestructor { Trace member{7}; ~HasDestructor() { printf("body "); } };
struct MoveOnly { Trace member{8}; MoveOnly() = default; MoveOnly(MoveOnly &&) = default; };
struct Reordered { Trace first, second; Reordered() : second(2), first(1) {} };
struct Delegating {
  Trace member;
  Delegating(int id) : member(id) { printf("target "); }
  Delegating() : Delegating(9) { printf("delegator "); }
};
struct OutOfLine { Trace member; OutOfLine(); ~OutOfLine(); };
OutOfLine::OutOfLine() = default;
OutOfLine::~OutOfLine() = default;
struct Zeroed { int number; Trace member; };
union Slot { Trace held; Slot() : held(3) {} ~Slot() { held.~Trace(); } };

int main() {
  CASE("copy") { Implicit a, b = a; b = a; printf("%d ", b.plain); }
  CASE("move") { Implicit a, b = moved(a); a = moved(b); }
  CASE("a copy constructor hides the move") { CopyOnly a, b = moved(a); }
  CASE("so does a destructor") { HasDestructor a, b = moved(a); a = moved(b); }
  CASE("defaulted move") { MoveOnly a, b = moved(a); }
  CASE("declaration order") { Reordered a; }
  CASE("delegation") { Delegating a; }
  CASE("defaulted out of line") { OutOfLine a; }
  CASE("value initialisation") { Zeroed a = Zeroed(); printf("%d ", a.number); }
  CASE("union") { Slot a; }
  CASE("arrays") { Trace grid[2][2] = {{1, 2}, {3}}; }
}
