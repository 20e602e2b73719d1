// A partial specialisation may differ from the primary template in its constraints alone.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Tiny = Small<T> && sizeof(T) == 1;

template <class T> struct Kind { enum { value = 0 }; };
template <Small T> struct Kind<T> { enum { value = 1 }; };
template <Tiny T> struct Kind<T> { enum { value = 2 }; };
template <class T> requires Tiny<T> struct Kind<T *> { enum { value = 3 }; };

template <class T> constexpr int kind = 0;
template <Small T> constexpr int kind<T> = 1;

int main() {
  printf("%d %d %d\n", Kind<long>::value, Kind<int>::value, Kind<char>::value);
  printf("%d %d\n", Kind<char *>::value, Kind<int *>::value);
  printf("%d %d\n", kind<long>, kind<int>);
}
