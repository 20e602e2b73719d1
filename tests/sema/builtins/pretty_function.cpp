// __PRETTY_FUNCTION__ has clang's form, from which libraries read the names of types and enumerators.
// JUDGE: clang
#include "../test.h"

namespace paint {
enum class Color { red = 1 };
enum Plain { only };
}

template <auto V> const char *value() { return __PRETTY_FUNCTION__; }
template <class T, class... Rest> void type(int) { puts(__PRETTY_FUNCTION__); }
template <class T> struct Box {
  template <int N> static void make() { puts(__PRETTY_FUNCTION__); }
  virtual void show() const { puts(__PRETTY_FUNCTION__); }
};

int main() {
  printf("%s\n%s\n%s\n", value<paint::Color::red>(), value<paint::only>(), value<paint::Color(7)>());
  type<paint::Color, int, char *>(0);
  Box<long>::make<3>();
  Box<char>().show();
}
