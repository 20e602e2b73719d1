// The more specialised of two function templates is chosen.
#include "../test.h"

template <class T> int one(T) { return 1; }
template <class T> int one(T *) { return 2; }
template <class T> int one(const T *) { return 3; }

template <class T, class U> int two(T, U) { return 1; }
template <class T> int two(T, T) { return 2; }

template <class T> int defaulted(T) { return 1; }
template <class T> int defaulted(T *, int = 0) { return 2; }

int main() {
  int number = 0;
  const int constant = 0;
  printf("%d %d %d\n", one(number), one(&number), one(&constant));
  printf("%d %d\n", two(1, 'a'), two(1, 1));
  printf("%d\n", defaulted(&number));
}
