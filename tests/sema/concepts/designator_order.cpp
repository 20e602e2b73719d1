// Designators that are out of order fail a requirement.
// FLAGS: -std=c++20
struct Pair { int first, second; };
template <class T> concept Ordered = requires { T{.first = 1, .second = 2}; };
template <class T> concept Reversed = requires { T{.second = 2, .first = 1}; };
static_assert(Ordered<Pair> && !Reversed<Pair>);
int main() {}
