// Between references that deduce each other, an lvalue one wins, and then the more qualified.
#include "../test.h"

template <class T> int category(T &) { return 1; }
template <class T> int category(T &&) { return 2; }

template <class T> int qualified(T &) { return 1; }
template <class T> int qualified(const T &) { return 2; }

int main() {
  int number = 0;
  const int constant = 0;
  printf("%d %d\n", category(number), category(0));
  printf("%d %d\n", qualified(number), qualified(constant));
}
