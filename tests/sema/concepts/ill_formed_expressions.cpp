// What only draws a warning elsewhere fails a requirement.
// JUDGE: clang
// FLAGS: -std=c++20
template <class T> concept Deleted = requires(T pointer) { delete pointer; };
template <class T> concept Reinterpreted = requires(int *pointer) { reinterpret_cast<T>(pointer); };
template <class T> concept Cast = requires(int *pointer) { (T) pointer; };
template <class T> concept Allocated = requires { new T; };
template <class T, auto value> concept Braced = requires { T{value}; };
enum Open {};
enum Fixed : char {};
struct Plain { int value; };
struct Empty {};
static_assert(Deleted<int *> && !Deleted<void *> && !Deleted<void (*)()>);
static_assert(Reinterpreted<long> && !Reinterpreted<int>);
static_assert(Cast<long> && Cast<bool> && !Cast<int>);
static_assert(Allocated<const Empty> && !Allocated<const int> && !Allocated<const Plain>);
static_assert(Braced<Fixed, 1> && !Braced<Fixed, 300> && !Braced<Open, 1>);
int main() {}
