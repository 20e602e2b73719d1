// A call searches the namespaces of its arguments' bases, template arguments and function types.
#include "../test.h"

namespace library {
struct Item {};
enum Colour { red };
template <class> struct Box {};
template <class T> int found(const T &) { return 1; }
}

struct Derived : library::Item {};
template <class> struct OfType {};
template <template <class> class> struct OfTemplate {};
template <class...> struct OfPack {};
void takes_item(library::Item) {}

int main() {
  SHOW(found(Derived{}));
  SHOW(found(library::red));
  SHOW(found(OfType<library::Item *>{}));
  SHOW(found(OfTemplate<library::Box>{}));
  SHOW(found(OfPack<int, library::Item>{}));
  SHOW(found(takes_item));
}
