// A constructor initialises each of its own members and bases at most once.
struct A { int n; A() : n(1), n(2) {} };  // error: multiple initializations given for 'n'
struct B { int n; B(int); B() : B(1), n(2) {} };  // error: an initializer for a delegating constructor must appear
struct C { C() : missing(1) {} };  // error: member initializer 'missing' does not name a data member or a direct base
struct D { int &n; D() {} };  // error: this constructor must initialize the reference or const member 'n'
struct E { int n; void set() : n(1) {} };  // error: only constructors take member initializers
struct Top { Top(int); };
struct Middle : Top { using Top::Top; };
struct F : Middle { using Top::Top; };  // error: 'Top' is not a direct base of 'F', so its constructors cannot
