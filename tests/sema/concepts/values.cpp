// A concept with its arguments is a constant of type bool.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Small = sizeof(T) <= 2;
template <class A, class B> concept Same = same<A, B> && same<B, A>;
template <class... T> concept AllSmall = (Small<T> && ...);
template <int N> concept Even = N % 2 == 0;

static_assert(same<decltype(Small<int>), bool>);

int main() {
  printf("%d %d\n", Small<char>, Small<int>);
  printf("%d %d\n", Same<int, int>, Same<int, long>);
  printf("%d %d %d\n", AllSmall<>, AllSmall<char, short>, AllSmall<char, int>);
  printf("%d %d\n", Even<2>, Even<3>);
}
