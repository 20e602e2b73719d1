// A temporary needs its destructor, and a virtual destructor needs its `operator delete`.
// JUDGE: clang
// FLAGS: -std=c++20
template <class T> concept Braced = requires { T{}; };
struct Deleted { ~Deleted() = delete; };
struct Holder { Deleted member; };
class Private { ~Private(); };
struct Unfreed { virtual ~Unfreed() = default; void operator delete(void *) = delete; };
struct Local { ~Local() = default; void operator delete(void *) = delete; };
static_assert(!Braced<Deleted> && !Braced<Holder> && !Braced<Private>);
static_assert(!__is_constructible(Unfreed) && __is_constructible(Local));
int main() {}
