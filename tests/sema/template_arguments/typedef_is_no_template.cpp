// A typedef of an instance is not an argument for a template template parameter.
template <class T> struct basic {};
using text = basic<char>;
template <class... T> int pick() { return 0; }
template <template <class...> class... C> int pick() { return 1; }
int main() { return pick<text>(); }
