// A type that has a tuple's size is decomposed by a function, which must exist.
struct Single {};
namespace std {
template <class> struct tuple_size { static const int value = 1; };
template <unsigned long, class> struct tuple_element { using type = int; };
}
void split() { auto [only] = Single(); }  // error: no 'get' function to decompose 'Single'
