// `alignas` expands a pack of types, and the strictest counts.
// JUDGE: clang
template <class... T> struct alignas(T...) Storage { char c; };
static_assert(alignof(Storage<char, long, short>) == 8 && alignof(Storage<>) == 1, "");
int main() {}
