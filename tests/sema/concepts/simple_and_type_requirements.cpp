// A requires-expression is true when each of its expressions and types is valid.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Addable = requires(T a, const T b) {
  a + b;
  a += b;
};
template <class T> concept HasType = requires { typename T::type; };
template <class F, class... A> concept Callable = requires(F function, A... arguments) { function(arguments...); };

class Closed { using type = int; };

int main() {
  printf("%d %d\n", Addable<int>, Addable<int *>);
  printf("%d %d %d\n", HasType<enable_if<true>>, HasType<int>, HasType<Closed>);
  printf("%d %d\n", Callable<int (*)(int, int), char, long>, Callable<int (*)(int, int), char>);
  printf("%d\n", Addable<void>);
}
