// A `const` object changes only in its constructor, its destructor and its `mutable` members.
// JUDGE: clang
// FLAGS: -std=c++20
template <class F, int = (F{}(), 0)> constexpr bool is_constant(F) { return true; }
constexpr bool is_constant(...) { return false; }
struct Parts { int plain = 0; const int fixed = 0; mutable int free = 0; };
struct Counted {
  int count = 0;
  constexpr Counted() { ++count; }
  constexpr ~Counted() { --count; }
};
static_assert(!is_constant([] { const int value = 1; const_cast<int &>(value) = 2; }));
static_assert(!is_constant([] { const int values[2] = {}; ++const_cast<int &>(values[1]); }));
static_assert(!is_constant([] { const Parts parts; const_cast<Parts &>(parts).plain += 1; }));
static_assert(!is_constant([] { Parts parts; const_cast<int &>(parts.fixed) = 1; }));
static_assert(is_constant([] { const Parts parts; parts.free = 1; }));
static_assert(is_constant([] { const Counted counted; }));
static_assert(is_constant([] { int value = 1; const int &view = value; const_cast<int &>(view) = 2; }));
int main() {}
