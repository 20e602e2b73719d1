// A call that depends on no template parameter sees only earlier declarations, even by its arguments.
#include "../test.h"

struct Tag {};
int which(Tag, long) { return 1; }
int operator+(Tag, long) { return 1; }

template <class T> int call() { return which(Tag{}, 0); }
template <class T> int add() { return Tag{} + 0; }
template <class T> int dependent_call() { return which(T{}, 0); }

int which(Tag, int) { return 2; }
int operator+(Tag, int) { return 2; }

int main() {
  SHOW(call<Tag>());
  SHOW(add<Tag>());
  SHOW(dependent_call<Tag>());
}
