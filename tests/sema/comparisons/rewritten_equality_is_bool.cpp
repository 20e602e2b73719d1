// `a != b` is rewritten only through an `operator==` that returns `bool`.
// FLAGS: -std=c++20
struct Odd { int operator==(Odd) const; };
bool differ(Odd a, Odd b) { return a != b; }  // error: the 'operator==' of a rewritten comparison must return 'bool'
