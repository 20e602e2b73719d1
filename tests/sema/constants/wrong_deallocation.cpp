// Memory is freed as it was allocated, and neither it nor a dead temporary outlives a constant expression.
// JUDGE: clang
// FLAGS: -std=c++20
struct Base { int n = 0; };
struct Derived : Base {};
struct Loud { constexpr ~Loud() { if (__builtin_is_constant_evaluated()) throw 1; } };
constexpr const int &same(const int &n) { return n; }

constexpr int array_as_one(int n) { delete new int[n]; return 1; }
constexpr int through_base(int n) { if (n) delete static_cast<Base *>(new Derived); return 1; }
constexpr int from_stack(int n) { if (n) delete &n; return 1; }
constexpr int past_end(int n) { int *items = new int[2](); n = items[n]; delete[] items; return n; }
constexpr int dangling(int n) { const int &dead = same(n + 1); return n ? dead : 0; }

constexpr int first = array_as_one(1);   // error: constant expression
constexpr int second = through_base(1);  // error: constant expression
constexpr int third = from_stack(1);     // error: constant expression
constexpr int fourth = past_end(2);      // error: constant expression
constexpr int fifth = dangling(1);       // error: constant expression
constexpr int *escaped = new int(1);     // error: constant expression
constexpr Loud loud{};                   // error: constant expression
