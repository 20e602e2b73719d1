// A structured binding may be aligned, copy an array in braces, and take its count from an enumerator.
// FLAGS: -std=c++17
// JUDGE: clang
#include <stdio.h>
#include <utility>
struct One { int i; };
struct Tuple { int i; };
template <> struct std::tuple_size<Tuple> { enum { value = 1 }; };
template <> struct std::tuple_element<0, Tuple> { using type = int; };
template <int> int get(Tuple &&) { return 5; }
int main() {
  alignas(4096) auto [aligned] = One{};
  volatile long address = (long)&aligned;
  int array[2] = {1, 2};
  auto [first, second]{array};
  array[0] = 9;
  auto [got] = Tuple{7};
  printf("%ld %d %d %d\n", address % 4096, first, second, got);
}
