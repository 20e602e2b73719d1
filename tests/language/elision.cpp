// Prvalues initialise their targets directly, and returned locals are elided or moved.

#include "trace.h"

struct Immovable {
  Immovable *self = this;
  Immovable() {}
  Immovable(Immovable &&) = delete;
};
struct Wrapper { Trace trace; Wrapper(Trace &&trace) : trace(moved(trace)) {} };
struct Member { Trace trace; Member(); };

Immovable make_immovable() { return Immovable(); }
Trace direct(int id) { return Trace(Trace(id)); }
Trace chained() { return direct(2); }
Trace named() { Trace result(3); result.id++; return result; }
Trace either(bool first) { Trace a(5), b(6); if (first) return a; return b; }
Trace parameter(Trace trace) { return trace; }
Trace through_reference(Trace &trace) { return trace; }
Wrapper converted() { Trace local(7); return local; }
Member::Member() : trace(direct(8)) {}

int main() {
  CASE("immovable") { Immovable a = make_immovable(); printf("%d ", a.self == &a); }
  CASE("prvalues") { Trace a = direct(1), b = chained(); }
  CASE("named result") { Trace a = named(); }
  CASE("two candidates") { Trace a = either(true), b = either(false); }
  CASE("parameter") { Trace a = parameter(direct(1)); }
  CASE("reference") { Trace a(1), b = through_reference(a); }
  CASE("converting move") { Wrapper a = converted(); }
  CASE("member and element") { Member a; Trace b[] = {direct(1), named()}; }
  CASE("discarded") direct(1);
  CASE("assigned") { Trace a; a = direct(1); }
}
