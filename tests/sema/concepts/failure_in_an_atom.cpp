// A substitution failure makes only its own atomic constraint false. A ! is part of the atom.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Flagged = T::flag;
template <class T> concept Either = T::flag || sizeof(T) == 4;
template <class T> concept NotInAtom = !T::flag;
template <class T> concept NotOfConcept = !Flagged<T>;

int main() { printf("%d %d %d %d\n", Flagged<int>, Either<int>, NotInAtom<int>, NotOfConcept<int>); }
