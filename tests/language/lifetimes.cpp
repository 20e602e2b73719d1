// When locals, temporaries and arguments are destroyed.

#include "trace.h"

struct Holder { const Trace &held; int tag; };
struct Pair { Trace first, second; };
struct Flag {
  Trace trace;
  explicit operator bool() const { return trace.id > 0; }
};
struct Range {
  Trace trace{7};
  int values[2] = {1, 2};
  const int *begin() const { return values; }
  const int *end() const { return values + 2; }
};

int by_value(Trace trace) { return printf("body "), trace.id; }
int by_reference(const Trace &trace = Trace(9)) { return printf("body "), trace.id; }

int leave(int how) {
  Trace outer(1);
  for (int i = 0; i < 2; i++) {
    Trace inner(2);
    if (how == 0) continue;
    if (how == 1) break;
    if (how == 2) goto done;
    switch (Trace tested(3); how) {
    case 3: { Trace deepest(4); return by_reference(Trace(5)); }
    }
  }
  { Trace later(6); }
done:
  return outer.id;
}

void jump_back() {
  int passes = 0;
again:
  Trace trace(passes);
  if (++passes < 2) goto again;
}

int main() {
  for (int how = 0; how < 4; how++) { CASE("leaving scopes") leave(how); }
  CASE("jumping back") jump_back();
  CASE("full expression") { Trace(1), Trace(2), printf("end "); printf("next "); }
  CASE("arguments") { Trace a(1); by_value(a), printf("after "); by_value(2); by_reference(); }
  for (int taken = 0; taken < 2; taken++) {
    CASE("conditional") { taken ? by_reference(1) : by_reference(2); taken && by_reference(3); }
    CASE("conditional prvalue") { Trace a(1), b = taken ? a : Trace(2); }
  }
  CASE("extended") { const Trace &a = Trace(1); Trace &&b = 2; printf("%d ", a.id + b.id); }
  CASE("extended by a member") { const Trace &a = Pair{1, 2}.second; printf("%d ", a.id); }
  CASE("extended in an aggregate") { Holder a{Trace(1), by_reference(2)}; printf("%d ", a.held.id); }
  CASE("conditions") { int left = 2; while (Flag flag{left--}) printf("pass "); if (Flag{1}) printf("then "); }
  CASE("range") for (int value : Range()) printf("%d ", value);
}
