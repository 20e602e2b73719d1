// A conversion function hides a base's one to the same type, even if deduction then removes it.
extern "C" int puts(const char*);
template <class T> struct Once {};
template <class T> struct Many {};
template <bool> struct If {};
template <> struct If<true> { using type = int; };
struct Base {
  template <class R, typename If<sizeof(R) != 0>::type = 0> operator Once<R>() const { puts("base: wrong"); return {}; }
};
struct Derived : private Base {
  template <class R, typename If<sizeof(R) == 0>::type = 0> operator Once<R>() const { return {}; }
  template <class R> operator Many<R>() const { puts("derived"); return {}; }
};
int take(Once<int>) { return 1; }
template <int = 0> int take(Many<int>) { return 0; }
int main() { return take(Derived{}); }
