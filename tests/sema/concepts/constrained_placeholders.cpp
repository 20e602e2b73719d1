// A concept may constrain the `auto` of a variable, a result or a template parameter.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Small = sizeof(T) <= 4;
template <class A, class B> concept Same = same<A, B>;

Small auto narrow() { return short(1); }
Same<int &> decltype(auto) itself(int &value) { return value; }

template <Small auto Value> int which() { return 1; }
template <auto Value> int which() { return 0; }

int main() {
  Same<int> auto number = 2;
  const Small auto &reference = number;
  Small auto *pointer = &number;
  itself(number) = 3;
  printf("%d %d %d %d %d\n", narrow(), reference, *pointer, which<1>(), which<1L>());
}
