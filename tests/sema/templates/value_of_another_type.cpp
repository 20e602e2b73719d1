// A value parameter is not deduced from an argument of another type.
template <int N> struct I {};
template <long N> int g(I<N>) { return 1; }
int g(...) { return 0; }
int main() { return g(I<1>{}); }
