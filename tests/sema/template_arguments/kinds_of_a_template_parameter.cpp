// A template that needs a value does not fit template <class...> class.
template <class T, unsigned long N> struct array {};
template <template <class...> class... C> int pick() { return 1; }
template <template <class, unsigned long> class... C> int pick() { return 0; }
int main() { return pick<array>(); }
