// Parameter packs, their expansions, and folds.

#include "trace.h"

template <class... Ts> int count(Ts... values) { return 10 * sizeof...(Ts) + sizeof...(values); }
int sum() { return 0; }
template <class T, class... Rest> int sum(T first, Rest... rest) { return first + sum(rest...); }

template <class... Ts> int left(Ts... values) { return (... - values); }
template <class... Ts> int right(Ts... values) { return (values - ...); }
template <class... Ts> int left_from(Ts... values) { return (100 - ... - values); }
template <class... Ts> int right_from(Ts... values) { return (values - ... - 100); }
template <bool... Flags> constexpr int all_and_any = 10 * (Flags && ...) + (Flags || ...);
template <class... Ts> void print(const Ts &...values) { (printf("%d ", (int)values), ...); }
template <class... Ts> int nested(Ts... values) { return sum(sum(values...) * values...); }
template <class... Ts> int last_size() {
  int sizes[] = {0, sizeof(Ts)...};
  return sizes[sizeof...(Ts)];
}

template <class...> struct Tuple {};
template <class Head, class... Tail> struct Tuple<Head, Tail...> : Tuple<Tail...> {
  Head head;
  Tuple(Head head, Tail... tail) : Tuple<Tail...>(tail...), head(head) {}
};
template <int N, class Head, class... Tail> auto &get(Tuple<Head, Tail...> &tuple) {
  if constexpr (N == 0) return tuple.head;
  else return get<N - 1>(static_cast<Tuple<Tail...> &>(tuple));
}

template <int...> struct Indices {};
template <int N, int... Is> struct MakeIndices : MakeIndices<N - 1, N - 1, Is...> {};
template <int... Is> struct MakeIndices<0, Is...> { using type = Indices<Is...>; };
template <class T, int... Is> void print_tuple(T &tuple, Indices<Is...>) { print(get<Is>(tuple)...); }

template <class T, class... Arguments> T make(Arguments &&...arguments) { return T(static_cast<Arguments &&>(arguments)...); }
template <class R, class... Ps> int arity(R (*)(Ps...)) { return sizeof...(Ps); }
template <template <class...> class List, class... Ts> int length(const List<Ts...> &) { return sizeof...(Ts); }
template <class... Ts> struct Zip {
  template <class... Us> static int with(Us...) { return (0 + ... + (sizeof(Ts) * sizeof(Us))); }
};

struct OnInt { int operator()(int) { return 1; } };
struct OnText { int operator()(const char *) { return 2; } };
template <class... Bases> struct Overloaded : Bases... {
  Overloaded(Bases... bases) : Bases(bases)... {}
  using Bases::operator()...;
  template <class Base, class T> int call(T value) { return Base::operator()(value); }
};

int main() {
  SHOW(count()), SHOW(count(1, 'a', 2.0)), SHOW(count<int, long>(1, 2, 3)), SHOW(sum(1, 2L, 'a')), SHOW(nested(1, 2, 3));
  SHOW(left(10, 2, 1)), SHOW(right(10, 2, 1)), SHOW(left_from(1, 2)), SHOW(right_from(1, 2)), SHOW(left_from());
  SHOW(all_and_any<>), SHOW(all_and_any<true, false>), SHOW(last_size<>()), SHOW(last_size<char, double>());
  Tuple<int, char, double> tuple(1, 2, 3.5);
  get<1>(tuple) = 9;
  print_tuple(tuple, MakeIndices<3>::type());
  SHOW(arity(sum<int, int, int>)), SHOW(length(tuple)), SHOW(Zip<char, int>::with(1L, 'a'));
  Overloaded<OnInt, OnText> overloaded({}, {});
  SHOW(overloaded.call<OnInt>(1)), SHOW(overloaded.call<OnText>("")), SHOW(overloaded(1)), SHOW(overloaded(""));
  CASE("forwarding") { Trace a = make<Trace>(), b = make<Trace>(a), c = make<Trace>(make<Trace>(3)); }
}
