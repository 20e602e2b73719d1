// A path that never reaches the end of its function needs no `return`.
// JUDGE: clang
#include <assert.h>
#include <stdlib.h>

enum class Colour { red, green };
struct Fatal {
  [[noreturn]] ~Fatal();
  Fatal &operator<<(const char *);
};
constexpr bool always = true;

int both(int x) { if (x) return 1; else return 2; }
int forever(int x) { while (always) if (x++) return 1; }
int either(int x) { if (x || always) return 1; }
int inner_break(int x) { for (;;) switch (x) { default: break; } }
int once() { do { return 1; } while (0); }
int with_default(int x) { switch (x) { case 0: x++; default: return x; } }
int all_colours(Colour x) { switch (x) { case Colour::red: return 1; case Colour::green: return 2; } }
int constant_switch() { switch (sizeof(int)) { case 4: return 1; case 8: break; } }
int throws(int x) { if (x) return 1; throw x; }
int exits(int x) { x ? exit(1) : abort(); }
int asserts(int x) { if (x) return 1; assert(!"unreachable"); }
int promises(int x) { if (x) return 1; __builtin_unreachable(); }
int traps(int x) { if (x) return 1; __builtin_trap(); }
int logs(int x) { if (x) return 1; Fatal() << "failed"; }
int repeats(int x) { again: if (x--) return 1; goto again; }
int handles(int x) { try { return both(x); } catch (...) { throw; } }

int forgets(int x) { if (x) return 1; assert(x == 0); }  // warning: on every path
