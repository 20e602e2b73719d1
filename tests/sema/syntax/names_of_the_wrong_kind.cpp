// The parser must know which names are types and which are templates.
namespace space {}
struct Plain {};
Missing::Type a;  // error: use of undeclared identifier 'Missing'
Missing b;  // error: unknown type name 'Missing'
space::Missing c;  // error: no type named 'Missing' in 'space'
space::Missing<int> d;  // error: no template named 'Missing' in 'space'
Plain<int> e;  // error: 'Plain' is not a template
template <class T> void f(int, T::Type);  // error: missing 'typename' prior to dependent type name 'Type'
template <class T> struct G : T::Inner<int>::Base<int> { T::Inner<int> *g; };  // error: use 'template' keyword
