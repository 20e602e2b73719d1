// `alignas` expands a pack of types or of values, and the strictest counts.
// JUDGE: clang
template <class... T> struct alignas(T...) Storage { char c; };
static_assert(alignof(Storage<char, long, short>) == 8 && alignof(Storage<>) == 1, "");
template <int... N> struct alignas(N...) Bytes { char c; };
static_assert(alignof(Bytes<2, 32, 4>) == 32, "");
int main() {}
