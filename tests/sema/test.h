// What the cases share. It needs no header of the C++ library, so a case tests the language alone.

#include "../language/trace.h"

template <class A, class B> constexpr bool same = false;
template <class A> constexpr bool same<A, A> = true;

template <bool, class T = int> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };

template <class T> T &&declval() noexcept;

// Prints a word when it is evaluated, and then stands for `value`.
template <class T> T &&say(const char *word, T &&value) {
  printf("%s ", word);
  return static_cast<T &&>(value);
}
