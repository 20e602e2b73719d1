// A lambda captures only local variables, and only those that its brackets allow.
// JUDGE: clang
int global;
void a() { [global] {}; }  // error: 'global' cannot be captured because it is not a local variable
void b(int n) { int row[n]; [row] {}; }  // error: a variable-length array cannot be captured by copy
struct Counter { int n; void c() { [] { return n; }; } };  // error: 'this' cannot be implicitly captured in a lambda
