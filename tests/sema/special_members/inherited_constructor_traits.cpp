// An inherited constructor keeps its access, and treats the other parts as a default constructor does.
// FLAGS: -std=c++20
struct Base {
  Base(int) noexcept {}
protected:
  Base(char) {}
};
struct Heir : Base { using Base::Base; };
struct Further : Heir { Further() : Heir('c') {} };
struct Needy { Needy(int); };
struct Blocked : Base { using Base::Base; Needy needy; };
struct BlockedHeir : Blocked { using Blocked::Blocked; };
struct Supplied : Base { using Base::Base; Needy needy = 1; };
struct Risky { Risky(); };
struct Throwing : Base { using Base::Base; Risky risky; };
static_assert(__is_constructible(Heir, int) && !__is_constructible(Heir, char));
static_assert(!__is_constructible(Blocked, int) && !__is_constructible(BlockedHeir, int));
static_assert(__is_constructible(Supplied, int));
static_assert(noexcept(Heir(1)) && !noexcept(Throwing(1)));
int main() { Further further; }
