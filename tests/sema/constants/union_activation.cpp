// Only an assignment that names a union's member makes it the active one.
// JUDGE: clang
// FLAGS: -std=c++20
template <class F, int = (F{}(), 0)> constexpr bool is_constant(F) { return true; }
constexpr bool is_constant(...) { return false; }
struct Pair { int values[2]; };
union Either { int number; Pair pair; };
static_assert(is_constant([] { Either either{1}; either.pair.values[1] = 2; }));
static_assert(is_constant([] { Either either{1}; int *active = &either.number; *active = 2; }));
static_assert(!is_constant([] { Either either{1}; int *inactive = either.pair.values; inactive[1] = 2; }));
static_assert(!is_constant([] { Either either{1}; Pair &inactive = either.pair; inactive.values[1] = 2; }));
int main() {}
