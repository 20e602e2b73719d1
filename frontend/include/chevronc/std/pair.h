// `pair`, and the protocol by which structured bindings take it, `tuple` and `array` apart.
#pragma once

#include <chevronc/std/comparisons.h>
#include <chevronc/std/move.h>
#include <chevronc/std/traits/operations.h>

namespace std {
inline namespace __chevronc {

template <class T> struct tuple_size;
template <class T> struct tuple_size<const T> : enable_if_t<sizeof(tuple_size<T>) != 0, tuple_size<T>> {};
template <class T> inline constexpr size_t tuple_size_v = tuple_size<T>::value;

template <size_t Index, class T> struct tuple_element;
template <size_t Index, class T> using tuple_element_t = typename tuple_element<Index, T>::type;
template <size_t Index, class T> struct tuple_element<Index, const T> { using type = const tuple_element_t<Index, T>; };

template <class A, class B> struct pair {
  using first_type = A;
  using second_type = B;

  A first;
  B second;

  template <class X, class Y>
  using __if_made_from = enable_if_t<(is_constructible_v<A, X> && is_constructible_v<B, Y>)>;

  constexpr pair() : first(), second() {}
  constexpr pair(const A &first, const B &second) : first(first), second(second) {}
  template <class X = A, class Y = B, class = __if_made_from<X, Y>>
  constexpr pair(X &&first, Y &&second) : first(static_cast<X &&>(first)), second(static_cast<Y &&>(second)) {}
  template <class X, class Y, class = __if_made_from<const X &, const Y &>>
  constexpr pair(const pair<X, Y> &other) : first(other.first), second(other.second) {}
  template <class X, class Y, class = __if_made_from<X, Y>>
  constexpr pair(pair<X, Y> &&other) : first(static_cast<X &&>(other.first)), second(static_cast<Y &&>(other.second)) {}
  pair(const pair &) = default;
  pair(pair &&) = default;

  // Builds `second` in place, as a map does for a new key.
  template <class X, class... Arguments>
  constexpr pair(__identity<pair>, X &&first, Arguments &&...arguments)
      : first(static_cast<X &&>(first)), second(static_cast<Arguments &&>(arguments)...) {}

  // These are written out so that they assign through references.
  constexpr pair &operator=(const pair &other) {
    first = other.first;
    second = other.second;
    return *this;
  }
  constexpr pair &operator=(pair &&other) {
    first = static_cast<A &&>(other.first);
    second = static_cast<B &&>(other.second);
    return *this;
  }

  constexpr void swap(pair &other) { std::swap(*this, other); }
};
template <class A, class B> pair(A, B) -> pair<A, B>;

__CHEVRONC_COMPARISONS((class A, class B), a.first == b.first && a.second == b.second,
                       a.first < b.first || (!(b.first < a.first) && a.second < b.second), pair<A, B>)

template <class T> class reference_wrapper;
template <class T> struct __unwrap { using type = T; };
template <class T> struct __unwrap<reference_wrapper<T>> { using type = T &; };
template <class T> using __stored = typename __unwrap<decay_t<T>>::type;

template <class A, class B> constexpr pair<__stored<A>, __stored<B>> make_pair(A &&first, B &&second) {
  return pair<__stored<A>, __stored<B>>(static_cast<A &&>(first), static_cast<B &&>(second));
}

template <class A, class B> struct tuple_size<pair<A, B>> : integral_constant<size_t, 2> {};
template <class A, class B> struct tuple_element<0, pair<A, B>> { using type = A; };
template <class A, class B> struct tuple_element<1, pair<A, B>> { using type = B; };

template <size_t Index, class A, class B> constexpr tuple_element_t<Index, pair<A, B>> &get(pair<A, B> &both) {
  if constexpr (Index == 0) return both.first;
  else return both.second;
}
template <size_t Index, class A, class B>
constexpr const tuple_element_t<Index, pair<A, B>> &get(const pair<A, B> &both) {
  return std::get<Index>(const_cast<pair<A, B> &>(both));
}
template <size_t Index, class A, class B> constexpr tuple_element_t<Index, pair<A, B>> &&get(pair<A, B> &&both) {
  return static_cast<tuple_element_t<Index, pair<A, B>> &&>(std::get<Index>(both));
}

}
}
