// Specifiers and declarators combine only in certain ways.
a();  // error: a type specifier is required for all declarations
int int b;  // error: cannot combine with previous 'int' declaration specifier
unsigned float c;  // error: 'unsigned float' is invalid
extern int &const d;  // error: 'const' qualifier may not be applied to a reference
auto e[2] -> int;  // error: a trailing return type must follow a parameter list
using F = int name;  // error: type-id cannot have a name
using G = static int;  // error: type name does not allow storage class to be specified
extern "Pascal" void h();  // error: unknown linkage language
template <template <class> 1> struct Holder;  // error: unexpected '1'
[[nodiscard]] template <class T> int i();  // error: an attribute cannot appear here
