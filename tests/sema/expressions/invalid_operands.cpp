// Each built-in operator takes operands of certain types.
struct Bits { int flag : 1; int &alias; };
void a(float f) { ~f; }  // error: invalid argument type 'float' to unary expression
void b(int *p) { true ? p : 1.5; }  // error: incompatible operand types ('int *' and 'double')
void c(int n) { *n; }  // error: indirection requires pointer operand ('int' invalid)
void d() { &1; }  // error: cannot take the address of an rvalue of type 'int'
void e(Bits bits) { &bits.flag; }  // error: address of bit-field requested
void f() { &Bits::alias; }  // error: cannot form a pointer to this member
void g(int n) { n[1]; }  // error: subscripted value of type 'int' is not an array or a pointer
void h(int *p) { p[1.5]; }  // error: array subscript is not an integer
