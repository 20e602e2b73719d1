// A template without a pack is more specialised than one with.
#include "../test.h"

template <class...> struct List {};

template <class... T> int call(T...) { return 1; }
template <class T, class... Rest> int call(T, Rest...) { return 2; }
template <class T, class U> int call(T, U) { return 3; }

template <class T, class... Rest> int trailing(T, Rest...) { return 1; }
template <class T> int trailing(T) { return 2; }

template <class... T> int list(List<T...>) { return 1; }
template <class T, class... Rest> int list(List<T, Rest...>) { return 2; }
template <class T, class... Rest> int list(List<T, Rest &...>) { return 3; }

int main() {
  printf("%d %d %d\n", call(), call(1, 2, 3), call(1, 2));
  printf("%d\n", trailing(1));
  printf("%d %d %d\n", list(List<>()), list(List<int, int>()), list(List<int, int &>()));
}
