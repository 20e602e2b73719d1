// A call needs a function, and a method needs an object that suits it.
struct Box { void open(); };
struct Other {};
void nothing();
int print(...);
auto later();
void twice(int), twice(long);
void a(int n) { n(); }  // error: called object type 'int' is not a function or function pointer
void b() { later(); }  // error: function 'later' with deduced return type cannot be used before it is defined
void c() { Box::open(); }  // error: call to non-static member function without an object argument
void d(Box box) { bool is_open = box.open; }  // error: reference to a non-static member function must be called
void e(const Box box, void (Box::*method)()) { (box.*method)(); }  // error: a method of type 'void ()' cannot
void f() { print(nothing()); }  // error: cannot pass a value of type 'void' through '...'
void g() { twice; }  // error: cannot tell which function 'twice' means here
void h(Box box) { box.~Other(); }  // error: '~Other' is not the destructor of 'Box'
using Row = int[2];
void i(Row &row) { row.~Row(); }  // error: cannot call the destructor of 'int[2]'
