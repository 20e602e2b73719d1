// A specialisation for the values of a class does not match a value that only converts to it.
// FLAGS: -std=c++20
struct X { int v; constexpr X(int v) : v(v) {} };
template <auto> struct B { enum { v = 0 }; };
template <X x> struct B<x> { enum { v = 1 }; };
int main() { return B<1>::v + 2 * !B<X{1}>::v; }
