// Bases, pointers to methods, and lambdas.

struct Tag {};
struct First : Tag {
  int a;
  constexpr First(int a = 1) : a(a) {}
  constexpr int plus(int x) const { return a + x; }
  constexpr int minus(int x) const { return a - x; }
};
struct Second {
  int b = 2;
  constexpr void bump() { b++; }
};
struct Both : First, Second {
  using First::First;
  int c = a + b;
};

constexpr Both both(10);
constexpr const Second *second = &both;
static_assert(both.a == 10 && both.c == 12 && second->b == 2 && static_cast<const Both *>(second) == &both);
static_assert(static_cast<const Both &>(*second).c == 12 && static_cast<Second *>((Both *)nullptr) == nullptr);

constexpr int slices() {
  Both object;
  object.bump();
  Second copy = object;
  static_cast<First &>(object) = First(7);
  return object.a * 100 + copy.b * 10 + object.c;
}
static_assert(slices() == 733);

struct Aggregate : Tag, Second {
  int c = b * 2;
};
static_assert(Aggregate{{}, {4}}.c == 8 && Aggregate{}.b == 2 && Aggregate{{}, {1}, 5}.c == 5);

template <int N> struct Chain : Chain<N - 1> {
  int value = N;
};
template <> struct Chain<0> {};
static_assert(Chain<40>().Chain<1>::value == 1);

constexpr int (First::*method)(int) const = &First::plus;
static_assert((both.*method)(1) == 11 && method != &First::minus && method != nullptr && both.*&Second::b == 2);
constexpr int Both::*widened = &Second::b;
constexpr int (Both::*widened_method)(int) const = method;
static_assert(both.*widened == 2 && (both.*widened_method)(2) == 12);

constexpr int captures(int x) {
  int total = 0;
  auto add = [&total, x](auto factor) mutable { total += x++ * factor; };
  add(1), add(10L);
  return total;
}
constexpr int (*negate)(int) = [](int x) { return -x; };
static_assert(captures(2) == 32 && negate(1) == -1);

constexpr int checked(int x) { return x >= 0 ? x : throw "negative"; }
static_assert(checked(1) == 1);
