// Atoms are the same when they come from one expression with the same arguments, through any concepts.
// FLAGS: -std=c++20
#include "../test.h"

template <class A, class B> concept OneWay = same<A, B>;
template <class A, class B> concept Same = OneWay<A, B> && OneWay<B, A>;
template <class T> concept Small = sizeof(T) <= 4;

template <class A, class B> requires Same<A, B> int which(A, B) { return 1; }
template <class A, class B> requires Same<B, A> && Small<A> int which(A, B) { return 2; }

int main() { printf("%d %d\n", which(1L, 1L), which(1, 1)); }
