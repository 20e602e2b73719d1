// A base is a complete class that is not final, and is named once.
union Either {};
struct Base {};
struct Last final {};
struct Later;
struct A : Either {};  // error: 'Either' cannot be a base: it is not a class or a struct
struct B : Base, Base {};  // error: base class 'Base' is specified more than once
struct C : Last {};  // error: base 'Last' is marked 'final'
struct D : Later {};  // error: base class has incomplete type 'Later'
