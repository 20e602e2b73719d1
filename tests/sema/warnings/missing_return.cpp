// A function with a result must not reach its end.
// JUDGE: clang
enum Colour { red, green, blue };

int empty() {}                                             // warning: does not return a value [-Wreturn-type]
int one_branch(int x) { if (x) return 1; }                 // warning: on every path
int after_loop(int x) { while (x--) return 1; }            // warning: on every path
int breaks(int x) { for (;;) if (x) break; }               // warning: does not return
int continues(int x) { do { if (x) continue; return 1; } while (0); }      // warning: on every path
int no_default(int x) { switch (x) { case 0: return 1; } }                 // warning: on every path
int lacks_blue(Colour x) { switch (x) { case red: case green: return 1; } }  // warning: on every path
int jumps(int x) { if (x) goto end; return 1; end:; }                      // warning: on every path
int handles() { try { return empty(); } catch (...) {} }                   // warning: on every path
auto lambda = [](int x) -> int { if (x) return 1; };                       // warning: on every path

int main() {}
