// A prvalue initialises its destination directly, so its class needs no copy or move.
#include "../test.h"

struct Pinned {
  const Pinned *self = this;
  Pinned() {}
  Pinned(Pinned &&) = delete;
  bool is_in_place() const { return self == this; }
};
struct Holder {
  Pinned member;
  Holder(bool left) : member(left ? Pinned() : (0, Pinned())) {}
};

Pinned make() { return Pinned(Pinned()); }
bool take(Pinned pinned) { return pinned.is_in_place(); }

int main() {
  Pinned local = make(), items[1] = {make()};
  SHOW(local.is_in_place() && items[0].is_in_place());
  SHOW(take(make()));
  SHOW(Holder(false).member.is_in_place());
  SHOW([captured = make()] { return captured.is_in_place(); }());
}
