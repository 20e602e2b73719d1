// Parameter packs, their expansions, and folds.

template <class...> struct List {
  static void method() {}
};
template <int...> struct Numbers {};
template <class T> struct Box {};

template <class... Ts> void values(Ts...) {}
template <class T, class... Ts> void forwarded(T, Ts &&...) {}
template <class... Ts> void patterns(List<Ts...>, List<Box<Ts>...>, const Ts *...) {}
template <class... Ts> void repeated(List<Ts...>, void (*)(Ts...), Ts...) {}
template <int... Ns> void numbers(Numbers<Ns...>, Numbers<(Ns + 1)...>) {}
template <auto... Values> void any_values() {}
template <class T, T... Values> void typed_values() {}
template <template <class...> class Template, class... Ts> void applied(Template<Ts...>) {}

template <class... Ts> void counted(Numbers<sizeof...(Ts)>) {}
template <class... Ts> auto called(Ts... arguments) -> decltype(values(arguments...)) {}
template <int... Ns> void folds(Numbers<(... + Ns)>, Numbers<(Ns * ...)>, Numbers<(1 + ... + Ns)>, Numbers<(Ns + ... + 1)>) {}

void use() {
  List<>::method(), List<int, List<char>>::method();
  values(), values(1, 'a'), forwarded(1, "text", 2.0);
  patterns<int>({}, {}, nullptr), repeated(List<int>(), values<int>, 1);
  numbers<1, 2>({}, {}), numbers<>({}, {}), any_values<1, 'a'>(), typed_values<long, 1, 2>(), applied(List<int, int>());
  counted<int, int>({}), called(1), folds<2, 3>({}, {}, {}, {});
}
