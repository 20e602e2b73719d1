// An old-style definition declares exactly the parameters that it lists.
// JUDGE: none
// FLAGS: -std=c23
int a(x) int x, y; { return x; }  // error: parameter named 'y' is missing
int b(x, y) int x; { return y; }  // error: parameter 'y' was not declared
extern "C" void c(void);  // error: a linkage specification is C++, and this is a C file
