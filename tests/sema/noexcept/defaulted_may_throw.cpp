// `noexcept(false)` counts on a defaulted member, which stays trivial.
// JUDGE: clang
// FLAGS: -std=c++20
struct Risky {
  Risky() noexcept(false) = default;
  Risky(const Risky &) noexcept(false) = default;
  Risky &operator=(const Risky &) noexcept(false) = default;
};
struct Holder { Risky member; } holder;
Risky risky;
static_assert(!noexcept(Risky()) && !noexcept(Risky(risky)) && !noexcept(risky = risky));
static_assert(!noexcept(Holder(holder)) && !noexcept(holder = holder));
static_assert(__is_trivially_constructible(Risky) && __is_trivially_copyable(Holder));
int main() { risky = Risky(risky); }
