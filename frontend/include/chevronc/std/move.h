// Moving, forwarding and swapping.
#pragma once

#include <chevronc/std/traits/basics.h>

namespace std {
inline namespace __chevronc {

template <class T> constexpr remove_reference_t<T> &&move(T &&value) noexcept {
  return static_cast<remove_reference_t<T> &&>(value);
}
template <class T> constexpr T &&forward(remove_reference_t<T> &value) noexcept { return static_cast<T &&>(value); }
template <class T> constexpr T &&forward(remove_reference_t<T> &&value) noexcept { return static_cast<T &&>(value); }

template <class T> constexpr T *addressof(T &value) noexcept { return __builtin_addressof(value); }
template <class T> constexpr const T &as_const(T &value) noexcept { return value; }

// The return type makes this template distinct from a program's own `template <class T> void swap(T &, T &)`.
template <class T> constexpr enable_if_t<is_same_v<T, remove_const_t<T>>> swap(T &a, T &b) {
  T saved = static_cast<T &&>(a);
  a = static_cast<T &&>(b);
  b = static_cast<T &&>(saved);
}
template <class T, size_t N> constexpr void swap(T (&a)[N], T (&b)[N]) {
  for (size_t i = 0; i < N; i++) swap(a[i], b[i]);
}

template <class T, class U = T> constexpr T exchange(T &target, U &&value) {
  T old = static_cast<T &&>(target);
  target = static_cast<U &&>(value);
  return old;
}

}
}
