// An instance has its template's ABI tag even if it is never completed.
#include <typeinfo>
#include "../test.h"

template <class T> struct [[gnu::abi_tag("v2")]] Tagged {};
template <class T> struct Holder {};

int main() { printf("%s %s\n", typeid(Holder<Tagged<int> *>).name(), typeid(Tagged<char>).name()); }
