// A try block is entered from its top, and has handlers of one parameter each, with `...` last.
void a() { goto inside; try { inside:; } catch (...) {} }  // error: cannot jump into a try block or a handler
void b() { try {} catch (...) {} catch (int) {} }  // error: catch-all handler must come last
void c() try {} catch (int, int) {}  // error: expected ')'
void d() try {}
