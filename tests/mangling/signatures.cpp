// The dependent types and expressions in the signatures of function templates.

template <int N> struct Int {};
template <class T> struct Traits {
  static const int value = 1;
  typedef int type;
  template <class> struct Rebind {
    static const int value = 2;
  };
};
namespace space {
template <class T> struct Traits {
  static const int value = 1;
  typedef int type;
};
template <class T> void from_inside(Int<Traits<T *>::value>) {}
} // namespace space

struct S {
  int field;
  typedef int type;
  static const int value = 1;
  struct Nested {
    typedef int type;
    static const int value = 2;
  };
  template <class> struct Rebind {
    typedef int type;
    static const int value = 2;
  };
  int method(int) { return 0; }
  template <class> static int generic() { return 0; }
};

template <class T, class U> U *parameters(const T *, const T, T *const *, T &, U &&, void (*)(T), T S::*) { return 0; }
template <class T> void member_type(typename T::type) {}
template <class T> void trait_type(typename Traits<T>::type, Traits<T>, typename Traits<T>::type *) {}
template <class T> void scoped_trait_type(typename space::Traits<T>::type, space::Traits<T>) {}
template <class T> void nested_type(typename T::Nested::type, typename T::Nested) {}
template <class T> void member_template(typename T::template Rebind<T>::type, typename T::template Rebind<int>) {}

template <class T> void member_value(Int<T::value>, T) {}
template <class T> void trait_value(Int<Traits<T>::value>, Traits<T>) {}
template <class T> void scoped_trait_value(Int<space::Traits<T>::value>, space::Traits<T>) {}
template <class T> void nested_value(Int<T::Nested::value>, typename T::Nested) {}
template <class T> void member_template_value(Int<T::template Rebind<T>::value>) {}
template <class T> void trait_template_value(Int<Traits<T>::template Rebind<int>::value>) {}

template <int N> void values(Int<N>, Int<N + 1>, Int<(N > 1 ? -N : ~N)>, Int<(N << 2 | !N) % 3>, Int<N>) {}
template <int N> void bounds(int (&)[N], int (&)[N * 2], const int (&)[N]) {}
template <class T> void sizes(Int<sizeof(T)>, Int<alignof(T)>) {}

template <class T> auto sum(T a, T b) -> decltype(a + b) { return a + b; }
template <class T> auto same(T a) -> decltype(a) { return a; }
template <class T> auto call(T a) -> decltype(a.method(1)) { return 0; }
template <class T> auto arrow(T *a) -> decltype(a->field) { return 0; }
template <class T> auto indexed(T a) -> decltype(a[0] + *a + sizeof(a)) { return 0; }
template <class T> auto casts(T a) -> decltype((long)a + static_cast<T>(1) + T(1) + T()) { return 0; }
template <class T> void in_parameter(T a, decltype(a + 1)) {}
template <class T> auto static_call(T) -> decltype(T::template generic<T>()) { return 0; }

template <class T> auto deduced(T a) { return a; }
template <class T> const auto &deduced_reference(T &a) { return a; }
template <class T> decltype(auto) deduced_exactly(T a) { return a; }
auto deduced_plainly() { return 1; }
template <class T> auto by_name(T a) -> decltype(deduced(a)) { return a; }
template <class T> auto by_template_id(T a) -> decltype(deduced<T>(a)) { return a; }

void use(S s, int i) {
  int three[3], six[6];
  parameters<int, long>(0, 0, 0, i, 1, 0, 0);
  member_type<S>(0), trait_type<S>(0, {}, 0), scoped_trait_type<S>(0, {}), nested_type<S>(0, {});
  member_template<S>(0, {});
  member_value<S>({}, s), trait_value<S>({}, {}), scoped_trait_value<S>({}, {}), space::from_inside<S>({});
  nested_value<S>({}, {}), member_template_value<S>({}), trait_template_value<S>({});
  values<3>({}, {}, {}, {}, {}), bounds<3>(three, six, three), sizes<S>({}, {});
  sum(1, 2), same(1), call(s), arrow(&s), indexed(&i), casts(1), in_parameter(1, 1), static_call(s);
  deduced(1), deduced_reference(i), deduced_exactly(1), by_name(1), by_template_id(1);
}
