// A dependent call finds later functions only in the namespaces of its arguments.
#include "../test.h"

namespace library { struct Item {}; }

int which(...) { return 1; }
template <class T> int call(T value) { return which(value); }
template <class T> int parenthesized(T value) { return (which)(value); }

int which(int) { return 2; }
namespace library { int which(Item) { return 3; } }

int main() {
  SHOW(call(0));
  SHOW(call(library::Item{}));
  SHOW(parenthesized(library::Item{}));
}
