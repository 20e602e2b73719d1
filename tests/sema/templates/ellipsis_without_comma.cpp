// After a type that holds no pack, `...` is C's.
#include "../test.h"

template <class F> struct Kind { static constexpr int value = 0; };
template <class T> struct Kind<void(T...)> { static constexpr int value = 1; };
template <class... T> struct Kind<int(T...)> { static constexpr int value = 2; };

int first(int...) { return 3; }

int main() { printf("%d %d %d %d\n", Kind<void(int)>::value, Kind<void(int, ...)>::value, Kind<int(int)>::value, first(1, 2)); }
