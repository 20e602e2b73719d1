// A generic lambda in a pattern may name the pack that the pattern expands, even if it is called later.
// FLAGS: -std=c++17
// JUDGE: clang
#include <stdio.h>
template <class... A> int at_once(A... a) { return ([&](auto b) { return a * b; }(2) + ... + 0); }
template <class... F> int call_all(F... f) { return ((printf("%d ", int(f(10))), 1) + ... + 0); }
template <class... A> int later(A... a) { return call_all([=](auto b) { return a + b + sizeof(A); }...); }
template <class... A> int both(A... a) { return ([&](auto b) { return (a + ...) * b; }(a) + ...); }
template <class... A> int in_signature() { return call_all([](auto b, A a = 1) { return a + b + sizeof(A); }...); }
int main() {
  printf("%d %d %d\n", at_once(1, 2), at_once(), both(1, 2, 3));
  later(1, 'a', 3L), later(), in_signature<char, long>();
}
