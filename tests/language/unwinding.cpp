// What an exception destroys on its way, and in which order.

#include <stdlib.h>

#include "trace.h"

int fail(int code) { throw code; }

// Its constructor throws when the fuse has burnt down.
int fuse;
struct Bomb {
  Trace trace;
  Bomb() : trace(fuse) {
    if (--fuse == 0) throw -1;
  }
};

struct Base {
  Trace trace{1};
};
struct Whole : Base {
  Trace first{2};
  const Base &reference;
  int second;
  Trace third{3};
  Whole(int code) : reference(*this), second(code == 1 ? fail(1) : 0) {
    if (code == 2) fail(2);
  }
  Whole() : Whole(0) { fail(3); }
  ~Whole() { printf("~Whole "); }
};

struct Aggregate : Base {
  Trace first;
  int second;
  Trace third;
};

struct Pooled : Bomb {
  static void *operator new(size_t size) { return printf("new "), malloc(size); }
  static void *operator new(size_t size, int pool) { return printf("new%d ", pool), malloc(size); }
  static void *operator new[](size_t size) { return printf("new[] "), malloc(size); }
  static void operator delete(void *memory) { printf("delete "), free(memory); }
  static void operator delete(void *memory, int pool) { printf("delete%d ", pool), free(memory); }
  static void operator delete[](void *memory) { printf("delete[] "), free(memory); }
};

struct Loud {
  Trace member{8};
  ~Loud() noexcept(false) { fail(8); }
};

struct Careful {
  ~Careful() {
    try {
      Trace inner(7);
      fail(70);
    } catch (int code) {
      printf("inner%d ", code);
    }
  }
};

void take(Trace, int) { printf("taken "); }

Trace named_result(bool fails) {
  Trace result(4);
  if (fails) fail(4);
  return result;
}

void descend(int depth) {
  Trace trace(depth);
  depth == 3 ? fail(depth) : (descend(depth + 1), 0);
}

void first_use() {
  static Bomb bomb;
  printf("ready ");
}

#define TRY(name, ...)                                                                                        \
  try { CASE(name) __VA_ARGS__; } catch (int code) { printf("caught%d ", code); }

int main() {
  TRY("locals", Trace a(1); { Trace b(2); } Trace c(3); fail(1); Trace d(4));
  TRY("frames", descend(1));
  TRY("loop", for (int i = 0;; i++) { Trace turn(i); if (i == 0) continue; if (i == 2) fail(i); });
  TRY("temporaries", Trace(1), Trace(2), fail(1), Trace(3));
  for (int i = 0; i < 2; i++) TRY("conditional", (i ? Trace(1).id : Trace(2).id), fail(i));
  TRY("argument", take(Trace(1), 0), fail(1));
  TRY("extended", const Trace &kept = Trace(5); fail(kept.id));
  TRY("named result", named_result(true));
  TRY("returned", Trace kept = named_result(false); fail(0));
  TRY("member", Whole whole(1));
  TRY("constructor", Whole whole(2));
  TRY("delegation", Whole whole);
  TRY("aggregate", Aggregate aggregate{{}, Trace(2), fail(1), Trace(3)});
  TRY("finished aggregate", Aggregate aggregate{{}, Trace(2), 0, Trace(3)}; fail(2));
  TRY("list", Trace list[4] = {1, 2, fail(3), 4});
  TRY("array", fuse = 3; Bomb bombs[5]);
  TRY("first element", fuse = 1; Bomb bombs[5]);
  TRY("matrix", fuse = 5; Bomb bombs[3][3]);
  TRY("new", fuse = 1; new Pooled);
  TRY("placement", fuse = 1; new (6) Pooled);
  TRY("new array", fuse = 3; new Pooled[fuse + 1]);
  TRY("operand", throw Aggregate{{}, Trace(2), fail(1), Trace(3)});
  TRY("destructor", Trace outer(1); Loud loud);
  TRY("discarded", Careful(); fail(1));
  TRY("while unwinding", Careful careful; fail(1));
  for (int i = 1; i < 4; i++) TRY("static", fuse = i; first_use());
  CASE("exit");
}
