// A template template parameter's own default arguments apply.
template <template <class, class = void> class S> struct J { S<int> s; };
template <class T, class> struct two {};
J<two> j;
int main() {}
