// Constraints are checked before the signature is substituted (CWG 2369).
// FLAGS: -std=c++20
#include "../test.h"

template <class T> struct Broken { using type = typename T::missing; };

template <class T> requires(sizeof(T) == 1) typename Broken<T>::type which(T);
int which(...) { return 1; }

int main() { SHOW(which(1)); }
