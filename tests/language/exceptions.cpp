// Which handler catches, and what unwinding destroys.

#include "trace.h"

struct Error { int code; Error(int code) : code(code) {} virtual int kind() const { return 1; } };
struct Padding { long bytes = 0; virtual ~Padding() {} };
struct Specific : Padding, Error { using Error::Error; int kind() const override { return 2; } };

int fail(int code = 1) { Trace local(50); throw code; }
struct Failing { Failing(bool fails = true) { if (fails) fail(); } ~Failing() { printf("~failing "); } };
struct Partial : Trace { Trace made{2}; Failing failing; Trace never{3}; Partial() : Trace(1) {} };
struct Delegating { Trace trace; Delegating(int) {} Delegating() : Delegating(1) { fail(); } ~Delegating() { printf("~whole "); } };
struct Aggregate { Trace first; int second; };
int retried() { static int attempts, value = attempts++ ? 7 : fail(); return value; }

template <class T> void classify(T thrown) {
  try { throw thrown; }
  catch (int code) { printf("int %d ", code); }
  catch (const char *text) { printf("text %s ", text); }
  catch (const Error *error) { printf("pointer %d ", error->code); }
  catch (const Error &error) { printf("error %d %d ", error.code, error.kind()); }
  catch (...) { printf("other "); }
}

#define UNWIND(name, ...) CASE(name) try { __VA_ARGS__; } catch (int) { printf("caught "); }

int main() {
  Specific specific(5);
  CASE("matching") classify(1), classify("a"), classify(specific), classify(&specific), classify(2L);
  UNWIND("locals", Trace a(1); { Trace b(2); } Trace c(3); fail(); Trace d(4))
  UNWIND("temporaries", Trace(1), fail(), Trace(2))
  UNWIND("constructor", Partial partial)
  UNWIND("delegating constructor", Delegating delegating)
  UNWIND("array", Failing array[3] = {false, false})
  UNWIND("aggregate", Aggregate aggregate = {1, fail()})
  UNWIND("new", new Partial)
  UNWIND("static", retried()) printf("%d ", retried());
  UNWIND("conditional", printf("%d ", specific.code < 0 ? 1 : throw 2))
  UNWIND("from a handler", try { throw Trace(1); } catch (Trace &) { Trace inner(2); fail(); })
  CASE("by value") try { throw Trace(1); } catch (Trace copy) { printf("%d ", copy.id); }
  CASE("rethrown") try { try { throw Trace(1); } catch (Trace &trace) { trace.id++; throw; } } catch (const Trace &trace) { printf("%d ", trace.id); }
  CASE("leaving a handler") for (int i = 0; i < 3; i++) try { throw Trace(i); } catch (...) { if (i == 0) continue; break; }
}
