// Template arguments of every kind, and the linkage of instances.

namespace space {
enum Colour { Red, Green };
int variable;
void function() {}
template <class> struct Box {};
template <class T> T instance = 1;
template <class T> static T internal_instance = 1;
template <class T> static void internal_generic(T) {}
} // namespace space

int array[3];
static int internal;

template <class> void type() {}
template <bool, char, int, unsigned long, long, space::Colour> void integers() {}
template <int *, void (*)(), int &, void (&)(), int *, decltype(nullptr)> void addresses() {}
template <const int *> void to_const() {}
template <const int &> void bound_to_const() {}
template <template <class> class> void template_name() {}
template <template <class> class C, class T> void applied(C<T>, C<int>) {}
template <class T, T> void typed_value() {}
template <auto> void any_value() {}

template <bool, class T = void> struct enable_if {
  typedef T type;
};
template <class T, typename enable_if<(sizeof(T) > 1), int>::type = 0> void constrained() {}

template <auto> struct AnyValue {
  static void method() {}
};
template <const int *> struct ToConst {
  static void method() {}
};

template <class T, int N = 2> struct Vector {
  static int count;
  struct Iterator {
    void advance(Vector, T) {}
  };
  Vector() {}
  template <class U> Vector(U, T) {}
  template <class U> static void convert(Vector<U, N>, T) {}
  void method(T) {
    static int calls;
    calls++;
  }
};
template <class T, int N> int Vector<T, N>::count;
template <class T> struct Vector<T *, 1> {
  void partial(T) {}
};
template <> struct Vector<void> {
  void full();
};
void Vector<void>::full() {}

template <class T> T twice(T x) { return x + x; }
template <> char twice(char x) { return x; }
template long twice(long);
extern template short twice(short);
template struct Vector<char, 3>;

template <class T> constexpr T one = 1;
template <class T> using Pair = Vector<T, 2>;
template <class T> void aliased(Pair<T>) {}

const void *use() {
  type<const int[3]>(), type<int[]>(), type<void() const>(), type<Vector<Vector<int>>>(), type<int &&>();
  integers<true, 'a', -2147483647 - 1, ~0ul, -3, space::Green>();
  addresses<&space::variable, space::function, space::variable, space::function, nullptr, nullptr>();
  to_const<array>(), to_const<&space::variable>(), to_const<&internal>(), bound_to_const<space::variable>();
  template_name<space::Box>(), applied(space::Box<char>(), space::Box<int>());
  typed_value<short, 1>(), constrained<int>();
  any_value<1>(), any_value<'x'>(), any_value<&space::variable>(), any_value<array>(), any_value<nullptr>();
  AnyValue<1u>::method(), AnyValue<&space::variable>::method();
  ToConst<array>::method(), ToConst<&space::variable>::method();

  Vector<int> vector, converted(1.0, 2);
  Vector<int>::Iterator().advance(vector, Vector<int>::count);
  Vector<float>::convert(vector, 1), vector.method(1), Vector<int *, 1>().partial(1), aliased(vector);
  twice(1), twice<short>(1), space::internal_generic(space::instance<int> + space::internal_instance<int>);
  return &one<int>;
}
