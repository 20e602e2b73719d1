// A template with defaulted parameters fits a template parameter with fewer, and is more specialised than it.
// JUDGE: clang
#include "../test.h"

template <class T, int = 0> struct Protect {};
template <class T> struct Plain {};

template <class T> struct Kind { static constexpr int value = 0; };
template <template <class> class F, class T> struct Kind<F<T>> { static constexpr int value = 1; };
template <class T> struct Kind<Protect<T>> { static constexpr int value = 2; };

template <class T, int N, class Extra = void> struct Small {};
template <template <class, int> class C, class T, int N> struct Kind<C<T, N> *> { static constexpr int value = 3; };
template <class T, int N, class Extra> struct Kind<Small<T, N, Extra> *> { static constexpr int value = 4; };
static_assert(Kind<Small<int, 1> *>::value == 4);

int main() { printf("%d %d %d\n", Kind<Protect<int, 1>>::value, Kind<Plain<int>>::value, Kind<Protect<int>>::value); }
