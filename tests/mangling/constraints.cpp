// Constraints, and the other names that only C++20 has.

template <class T> concept Any = sizeof(T) > 0;
template <class T, class U> concept Like = sizeof(T) == sizeof(U);
namespace n {
template <class T> concept Small = sizeof(T) < 9;
template <Small T> void inner(T) {}
}

template <Any T> void named(T) {}
template <Like<int> T> void with_argument(T) {}
template <class U, Like<U> T> void with_parameter(T, U) {}
template <Any... T> void pack(T...) {}
template <n::Small T, n::Small U> void qualified(T, U) {}
void abbreviated(Any auto) {}
template <class T> requires Any<T> void leading(T) {}
template <class T> void trailing(T) requires Any<T> && (sizeof(T) > 1) {}
template <class T> requires n::Small<T *> void both(T *) requires Like<T, int> {}
template <class T> void parameter(T t) requires (sizeof(t) > 1) {}
template <int N> requires (N > 0) void value() {}
template <class... T> requires (Any<T> && ...) void fold(T...) {}
struct Plain {
  template <class T> requires Any<T> void member(T) {}
};
template <Any auto N> void constant() {}

union Either { int a; long b; };
template <Either> void of_union() {}
struct Two { int a, b; };
template <class T> auto designated(T) -> decltype(T{.a = 1}) { return {}; }
inline int with_head() { return []<class T, int N = 0>(T, auto) { return 1; }(1, 2u); }
struct Field { int *x = [] { static int s; return &s; }(); };
struct Base { Base(int, Base *) {} };
struct Heir : Base { using Base::Base; };

struct Pair { const int &first, &second; };
inline int &&reference = 4;
inline Pair pair = {1, 2};

void use() {
  n::inner(1), named(1), with_argument(1), with_parameter(1, 1u), pack(1, 'c'), qualified(1, 1), abbreviated(1);
  leading(1), trailing(1), both((int *)0), parameter(1), value<1>(), fold(1, 2), Plain().member(1);
  constant<1>(), of_union<Either{.b = 1}>(), of_union<Either{}>(), designated(Two{}), with_head();
  Field field;
  Heir heir(1, nullptr);
  reference = pair.first + pair.second;
}
