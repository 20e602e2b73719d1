// A class converts only to a base that it has exactly once.
struct Base { int n; };
struct Left : Base {};
struct Right : Base {};
struct Both : Left, Right {};
struct Stranger { int n; };
Base *a(Both *both) { return both; }  // error: 'Base' is an ambiguous base class of 'Both'
int b(Left left) { return left.Stranger::n; }  // error: 'Stranger' is not a base class of 'Left'
