// The dynamic type in a constant expression: under construction, across bases, and for `typeid`.
// JUDGE: clang
// FLAGS: -std=c++20
#include <typeinfo>
#include "../test.h"

struct Left {
  int seen;
  constexpr Left() : seen(0) { seen = name(); }
  constexpr virtual int name() const { return 1; }
};
struct Right {
  constexpr virtual const Right *self() const { return this; }
  constexpr virtual int weight() const = 0;
};
struct Hidden { constexpr virtual void nothing() {} };
struct Both : Left, Right, private Hidden {
  int own = 7;
  constexpr int name() const override { return 2; }
  constexpr const Both *self() const override { return this; }
  constexpr int weight() const override { return own; }
};
struct Holder { int before; Both items[2]; };

constexpr Holder holder{};
constexpr const Left &left = holder.items[1];
constexpr const Right &right = holder.items[1];
static_assert(left.seen == 1 && left.name() == 2 && right.weight() == 7 && (right.*&Right::weight)() == 7);
static_assert(right.self() == &right && dynamic_cast<const Right *>(&left) == &right);
static_assert(dynamic_cast<const void *>(&right) == &holder.items[1] && !dynamic_cast<const Hidden *>(&left));
static_assert(&typeid(right) == &typeid(Both) && &typeid(Left) != &typeid(Both));
constexpr const std::type_info *type = &typeid(left);

int main() { printf("%s %d %d\n", type->name(), left.name(), right.self()->weight()); }
