// Within a class template its name is the class, or the template where one is wanted.
#include "../test.h"

template <template <class> class Template> struct Rebind { using type = Template<char>; };

template <class T> struct Box {
  using Self = Box;
  using OfChar = typename Rebind<Box>::type;
  using OfLong = Box<long>;
};
struct Derived : Box<int> { using Inherited = Box; };

int main() {
  SHOW(same<Box<int>::Self, Box<int>>);
  SHOW(same<Box<int>::OfChar, Box<char>>);
  SHOW(same<Box<int>::OfLong, Box<long>>);
  SHOW(same<Derived::Inherited, Box<int>>);
}
