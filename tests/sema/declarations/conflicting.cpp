// All declarations of a name in one scope must agree, and only one may define it.
int a = 1;
int a = 2;  // error: redefinition of 'a'
int b;
void b();  // error: redefinition of 'b' as a different kind of symbol
typedef int C;
struct C {};  // error: redefinition of 'C' as a different kind of type
struct D {};
struct D {};  // error: redefinition of 'D'
void D::missing() {}  // error: out-of-line definition of 'missing' does not match any declaration in 'D'
int e();
long e();  // error: conflicting types for 'e'
void f();
static void f();  // error: static declaration of 'f' follows non-static declaration
extern int g;
extern long g;  // error: redeclaration of 'g' with a different type: 'long' vs 'int'
