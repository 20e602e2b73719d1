// A name must be found once, and be the kind of thing that its place needs.
namespace one { int n; }
namespace two { int n; }
using namespace one;
using namespace two;
using Number = int;
template <class> struct Box {};
template <class> int zero = 0;
struct Holder { int value; using Type = int; template <class> struct Inner; };
int a = n;  // error: reference to 'n' is ambiguous
int b = Number::value;  // error: type 'int' cannot be used prior to '::' because it has no members
int c = zero;  // error: use of 'zero' requires template arguments
int value = one;  // error: 'one' does not refer to a value
void member(Holder holder) { holder.decltype(holder); }  // error: expected a name
template <class T> void name(typename T::operator+);  // error: expected a type's name
Box *d;  // error: use of template 'Box' requires template arguments
template <class T> void f() { typename T::value v; }  // error: 'value' does not name a type
template <class T> void g() { typename T::template Type<int> v; }  // error: 'Type' is not a template
template <class T> void h() { typename T::Missing v; }  // error: no member named 'Missing' in 'Holder'
void use() { f<Holder>(), g<Holder>(), h<Holder>(); }
struct Derived : Missing {};  // error: unknown type name 'Missing'
