// Conversions, and then partial ordering, are compared before constraints are.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Any = true;

template <Any T> int pointer(T) { return 1; }
template <class T> int pointer(T *) { return 2; }

template <Any T> int conversion(T, long) { return 1; }
template <class T> int conversion(T, int) { return 2; }

int main() { printf("%d %d\n", pointer("text"), conversion(1, 1)); }
