// auto, decltype, noexcept, and the arguments of class templates.

#include "trace.h"

template <class, class> constexpr bool same = false;
template <class T> constexpr bool same<T, T> = true;
#define SHOW_TYPE(expression, ...) SHOW(same<decltype(expression), __VA_ARGS__>)

int global;
decltype(auto) by_name() { return global; }
decltype(auto) parenthesised() { return (global); }
auto recursive(int n) { if (n == 0) return 1L; return n * recursive(n - 1); }
template <class T> T &&forwarded(T &&value);
template <class T, class U> auto add(T a, U b) noexcept(sizeof(T) == 1) -> decltype(a + b) { return a + b; }

template <class T, class U> struct Pair {
  T first;
  U second;
  Pair(const T &first, U second) : first(first), second(second) {}
};
template <class T> struct Box { T content; };
template <class T> Box(T) -> Box<T>;
Box(const char *) -> Box<const void *>;
template <class T, int N> struct Span { Span(T (&)[N]) {} };
template <class T = char> struct Defaulted { Defaulted() {} template <class U> Defaulted(T, U) {} };

template <class T> auto describe(T value) {
  if constexpr (same<T, int>) return value + 1;
  else if constexpr (sizeof(T) == 8) return *value;
  else return;
}

int main() {
  const int constant = 1;
  int array[2] = {5, 6};
  Box<int> box{};
  auto copy = constant;
  auto &reference = constant;
  auto &&universal = global;
  auto *pointer = &constant;
  auto braced{&constant};
  SHOW_TYPE(copy, int), SHOW_TYPE(reference, const int &), SHOW_TYPE(universal, int &), SHOW_TYPE(pointer, decltype(braced));
  SHOW_TYPE(box.content, int), SHOW_TYPE((box.content), int &), SHOW_TYPE((Box<int>().content), int &&);
  SHOW_TYPE(true ? copy : constant, const int &), SHOW_TYPE(copy++, int), SHOW_TYPE("ab", const char(&)[3]);
  SHOW_TYPE(by_name(), int), SHOW_TYPE(parenthesised(), int &), SHOW_TYPE(add('a', 1.0f), float), SHOW(recursive(5));
  SHOW_TYPE(forwarded(1), int &&), SHOW_TYPE(forwarded(constant), const int &), SHOW_TYPE(forwarded(array), int(&)[2]);
  SHOW(noexcept(add('a', 1))), SHOW(noexcept(add(1, 1))), SHOW(noexcept(global + 1)), SHOW(noexcept(Trace()));

  Pair pair(1, 2.0), copied = pair;
  Box number{1L};
  Box text{"text"};
  Defaulted empty;
  SHOW_TYPE(copied, Pair<int, double>), SHOW_TYPE(number, Box<long>), SHOW_TYPE(text, Box<const void *>);
  SHOW_TYPE(Span(array), Span<int, 2>), SHOW_TYPE(empty, Defaulted<char>), SHOW_TYPE(Defaulted(1, 2.0), Defaulted<int>);
  SHOW(describe(1)), SHOW(describe(array)), SHOW_TYPE(describe('a'), void);
}
