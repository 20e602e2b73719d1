// Overloads that differ only in their constraints are different functions.
// FLAGS: -std=c++20
// JUDGE: clang
#include <stdio.h>
template <class T> concept Any = sizeof(T) > 0;
template <class T> concept Better = Any<T> && true;
template <Any T> int named(T) { return 1; }
template <class T> requires Any<T> int leading(T) { return 1; }
template <class T> int trailing(T) { return 1; }
void early() { printf("%d %d %d\n", named(1), leading(1), trailing(1)); }
template <Better T> int named(T) { return 2; }
template <class T> requires Better<T> int leading(T) { return 2; }
template <class T> int trailing(T) requires requires(T t) { -t; } { return 2; }
int main() {
  early();
  printf("%d %d %d\n", named(1), leading(1), trailing(1));
}
