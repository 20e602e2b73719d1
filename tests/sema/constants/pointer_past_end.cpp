// Pointer arithmetic stays within an object, or just past it.
// JUDGE: clang
// FLAGS: -std=c++20
template <class F, int = (F{}(), 0)> constexpr bool is_constant(F) { return true; }
constexpr bool is_constant(...) { return false; }
int table[2];
static_assert(is_constant([] { int values[2]; int *end = values + 2; }));
static_assert(!is_constant([] { int values[2]; int *beyond = values + 3; }));
static_assert(!is_constant([] { int values[2]; int *before = values; --before; }));
static_assert(!is_constant([] { int *one = new int, *beyond = one + 2; delete one; }));
static_assert(!is_constant([] { int *beyond = table + 3; }));
static_assert(!is_constant([] { const char *beyond = &"ab"[4]; }));
int main() {}
