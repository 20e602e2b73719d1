// A name can be used only where its entity has a type and is within reach.
struct Point { int x; static int get() { return x; } };  // error: invalid use of non-static data member 'x'
auto a = a + 1;  // error: a variable declared 'auto' cannot appear in its own initializer
void b() { int n; struct Local { int get() { return n; } }; }  // error: reference to local variable 'n' declared
void *c() { return this; }  // error: invalid use of 'this' outside of a non-static member function
void d(int *p) { p[{1}]; }  // error: a braced list cannot be used here, where it has no type
