// Between templates that are otherwise alike, the one whose constraints imply the other's is chosen.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Small = sizeof(T) <= 4;
template <class T> concept Signed = T(-1) < T(0);
template <class T> concept SmallSigned = Small<T> && Signed<T>;

template <class T> int which(T) { return 0; }
template <class T> requires Small<T> || Signed<T> int which(T) { return 1; }
template <Small T> int which(T) { return 2; }
template <SmallSigned T> int which(T) { return 3; }
template <class T> requires Signed<T> && (sizeof(T) == 1) && Small<T> int which(T) { return 4; }

int main() { printf("%d %d %d %d %d\n", which(1UL), which(1L), which(1U), which(1), which('a')); }
