// The right side of && or || is not substituted once the left has settled the answer.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> struct Broken { static constexpr bool value = T::missing; };

template <class T> concept Both = sizeof(T) == 1 && Broken<T>::value;
template <class T> concept Either = sizeof(T) == 4 || Broken<T>::value;
template <class T> concept InOrder = requires {
  typename T::type;
  requires Broken<T>::value;
};

int main() { printf("%d %d %d\n", Both<int>, Either<int>, InOrder<int>); }
