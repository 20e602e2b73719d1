// The attributes of a class template's earlier declaration hold for its definition.
// JUDGE: clang
template <class T> struct __attribute__((packed)) Tight;
template <class T> struct Tight { char c; T t; };
template <int N> struct __attribute__((aligned(32))) Wide;
template <int M> struct Wide {};
static_assert(sizeof(Tight<int>) == 5 && alignof(Wide<1>) == 32, "");
int main() {}
