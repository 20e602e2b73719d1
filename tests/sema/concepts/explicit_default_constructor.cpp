// Copy-initialisation from `{}` cannot use an explicit constructor.
// FLAGS: -std=c++20
struct Explicit { explicit Explicit() {} };
struct Holder { int first; Explicit second; };
template <class T> void take(T);
template <class T> concept Passed = requires { take<T>({}); };
template <class T> concept Braced = requires { T{}; };
template <class T> concept Listed = requires { new T[2]{}; };
static_assert(!Passed<Explicit> && !Braced<Holder> && !Listed<Explicit>);
static_assert(Passed<int> && Braced<Explicit> && Listed<int>);
int main() {}
