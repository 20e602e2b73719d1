// Every pack is expanded, and every expansion has packs of one length.
template <class...> struct List {};
void take(...);
template <class... T> void a(T... values) { take(1 ...); }  // error: pack expansion does not contain any unexpanded
template <class... T> void b(T... values) { take(values); }  // error: parameter pack 'values' must be expanded
template <class... T, class... U> void c(List<T...>, List<U...>) { take(T() + U()...); }  // error: pack expansion contains
template <class T> int d() { return sizeof...(T); }  // error: 'T' does not refer to the name of a parameter pack
template <int... N> int e() { return (N + ...); }  // error: a fold of an empty pack over '+' needs an initial value
template <int... N> void f() { __builtin_addressof(N...); }  // error: a pack cannot be expanded here
void use() { a(1), b(1), c(List<int>(), List<int, int>()), d<int>(), e<>(), f<1>(); }
