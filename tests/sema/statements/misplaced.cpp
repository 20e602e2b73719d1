// Some statements can stand only inside others, and some declarations only outside functions.
void a() { break; }  // error: 'break' statement not in loop or switch statement
void b() { continue; }  // error: 'continue' statement not in loop statement
void c() { case 1:; }  // error: 'case' statement not in switch statement
void d() { extern "C" int n; }  // error: this declaration is only allowed outside of functions
int f = ({ 1; });  // error: statement expression not allowed at file scope
void *g = &&somewhere;  // error: the address of a label can only be taken in its function
void h() { if (typedef int Number = 1) {} }  // error: a condition can only declare a variable
