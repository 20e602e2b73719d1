// A template whose signature cannot be formed is left out, and is no error.

#include "trace.h"

template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool B, class T = void> using enable_if_t = typename enable_if<B, T>::type;
template <class...> using void_t = void;
template <class T> T &&declval();

template <class T> typename enable_if<sizeof(T) == 1, int>::type in_result(T) { return 1; }
template <class T> typename enable_if<sizeof(T) != 1, int>::type in_result(T) { return 2; }
template <class T, enable_if_t<(sizeof(T) < 4), int> = 0> int in_value(T) { return 1; }
template <class T, enable_if_t<(sizeof(T) >= 4), int> = 0> int in_value(T) { return 2; }
template <class T, class = typename T::type> int in_default(int) { return 1; }
template <class T> int in_default(long) { return 2; }
template <class T> auto in_expression(T value, int) -> decltype(value.size(), 0) { return value.size(); }
template <class T> int in_expression(T, ...) { return -1; }
template <int N> int in_bound(char (*)[N % 2 == 0] = nullptr) { return 0; }
template <int N> int in_bound(char (*)[N % 2 == 1] = nullptr) { return 1; }

template <class, class = void> constexpr bool can_add = false;
template <class T> constexpr bool can_add<T, void_t<decltype(declval<T>() + declval<T>())>> = true;
template <class, class = void> struct HasType { enum { value = 0 }; };
template <class T> struct HasType<T, void_t<typename T::type>> { enum { value = 1 }; };
template <class, class = void> struct FitsInt { enum { value = 0 }; };
template <class T> struct FitsInt<T, void_t<decltype(int{declval<T>()})>> { enum { value = 1 }; };
template <class T> struct IsClass {
  template <class U> static char test(int U::*);
  template <class U> static long test(...);
  static const bool value = sizeof(test<T>(0)) == 1;
};
template <class T, class... Arguments> auto constructible(int) -> decltype(T{declval<Arguments>()...}, true) { return true; }
template <class...> bool constructible(...) { return false; }

struct Sized { using type = int; int size() { return 5; } };
class Private { int size(); };
struct Deleted { Deleted(int) = delete; Deleted(char *); };
template <class T> struct Only {
  template <class U = T, class = enable_if_t<sizeof(U) == 8>> Only(U) : chosen(1) {}
  Only(...) : chosen(2) {}
  int chosen;
};

int main() {
  SHOW(in_result('a')), SHOW(in_result(1)), SHOW(in_value('a')), SHOW(in_value(1)), SHOW(in_bound<4>()), SHOW(in_bound<5>());
  SHOW(in_default<Sized>(0)), SHOW(in_default<int>(0));
  SHOW(in_expression(Sized(), 0)), SHOW(in_expression(1, 0)), SHOW(in_expression(Private(), 0));
  SHOW(can_add<int>), SHOW(can_add<int *>), SHOW(can_add<Sized>), SHOW(HasType<Sized>::value), SHOW(HasType<int>::value);
  SHOW(FitsInt<short>::value), SHOW(FitsInt<long>::value);
  SHOW(IsClass<Sized>::value), SHOW(IsClass<int>::value), SHOW(Only<int>(1L).chosen), SHOW(Only<int>(1).chosen);
  SHOW(constructible<Deleted, int>(0)), SHOW(constructible<Deleted, char *>(0)), SHOW(constructible<char, double>(0));
}
