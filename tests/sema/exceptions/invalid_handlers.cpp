// A try block is entered from its top, and has handlers of one parameter each, with `...` last.
void a() { goto inside; try { inside:; } catch (...) {} }  // error: cannot jump into a try block or a handler
void b() { try {} catch (...) {} catch (int) {} }  // error: catch-all handler must come last
struct C { C() try {} catch (int, int) {} };  // error: a handler takes one parameter, or '...'
struct D { D() try {} };  // error: expected a body and handlers after 'try'
