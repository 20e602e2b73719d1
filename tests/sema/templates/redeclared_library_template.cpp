// A program may declare std::tuple_size again in order to specialise it.
#include <stdio.h>
#include <utility>

namespace std { template <class T> struct tuple_size; }

template <class T> struct Two {};

namespace std {
template <class T> struct tuple_size<Two<T>> { static constexpr int value = 2; };
}

int main() { printf("%d\n", std::tuple_size<Two<int>>::value); }
