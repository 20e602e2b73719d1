// A template declares one thing, with the same parameters each time.
template <class T> int a, b;  // error: a template must declare one class, function, variable or alias
template <class T> struct C;
template <int N> struct C;  // error: template parameters of 'C' differ from its earlier declaration
template <double D> struct E;  // error: a template's value parameter cannot have type 'double' before C++20
template <class T> void T::f() {}  // error: the qualifier of this declaration does not name a class template
