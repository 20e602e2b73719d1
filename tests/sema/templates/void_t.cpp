// The unused arguments of an alias still take part in substitution.
#include "../test.h"

template <class...> using void_t = void;

template <class T, class = void> constexpr bool has_type = false;
template <class T> constexpr bool has_type<T, void_t<typename T::type>> = true;

template <class, template <class...> class Operation, class... Arguments> struct Detect { enum { value = 0 }; };
template <template <class...> class Operation, class... Arguments>
struct Detect<void_t<Operation<Arguments...>>, Operation, Arguments...> { enum { value = 1 }; };
template <class A, class B> using Sum = decltype(declval<A>() + declval<B>());

int main() {
  SHOW(has_type<enable_if<true>>);
  SHOW(has_type<enable_if<false>>);
  SHOW(Detect<void, Sum, int *, int>::value);
  SHOW(Detect<void, Sum, int *, int *>::value);
}
