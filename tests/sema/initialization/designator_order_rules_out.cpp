// Designators that are out of order rule out a template.
// FLAGS: -std=c++20
struct Pair { int first, second; };
template <class T> auto reversed() -> decltype(T{.second = 2, .first = 1});
void call() { reversed<Pair>(); }  // error: no matching function
