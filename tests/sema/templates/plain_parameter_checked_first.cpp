// A candidate whose plain parameter does not fit is dropped before anything is substituted (CWG 1391).
#include "../test.h"

template <class T> struct Broken { using type = typename T::missing; };

template <class T> typename Broken<T>::type which(T, int *);
template <class T> int which(T, double) { return 1; }

int main() { SHOW(which(1, 2.0)); }
