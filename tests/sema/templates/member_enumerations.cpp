// A scoped member enumeration is instantiated when it is needed, and may be defined outside its class.
// JUDGE: clang
template <class T> struct Lazy { enum class E { a = T::value, b }; E e; };
struct Five { static const int value = 5; };
Lazy<int> unused;
static_assert(int(Lazy<Five>::E::b) == 6, "");

template <class T> struct Outer { enum class E : T; static const int base = 10; };
template <class U> enum class Outer<U>::E : U { a = base + sizeof(U), b };
static_assert(int(Outer<int>::E::a) == 14 && int(Outer<char>::E::b) == 12, "");

struct Plain { enum E : int; };
enum Plain::E : int { seven = 7 };
static_assert(Plain::seven == 7, "");
int main() {}
