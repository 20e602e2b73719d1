// A special member must have one of the forms that the language knows.
struct A { A(A); };  // error: copy constructor must pass its first argument by reference
struct B { void f() = default; };  // error: only special member functions and comparisons may be defaulted
