// In C++20 an unknown name followed by < is taken for a template, which the arguments may then find.
// FLAGS: -std=c++20
#include "../test.h"

namespace library {
struct Pair {};
template <int Index> int get(Pair) { return Index; }
}

int main() { SHOW(get<1>(library::Pair{})); }
