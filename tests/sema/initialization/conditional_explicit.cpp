// explicit(condition) is decided for each instance.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> struct Box {
  template <class U> explicit(sizeof(U) > sizeof(T)) Box(U) {}
  explicit(sizeof(T) > 1) operator bool() const { return true; }
};

template <class To> void accept(To);
template <class From, class To> concept Converts = requires(From from) { accept<To>(from); };

int main() {
  printf("%d %d %d\n", Converts<char, Box<int>>, Converts<long, Box<int>>, __is_constructible(Box<int>, long));
  printf("%d %d\n", Converts<Box<char>, bool>, Converts<Box<int>, bool>);
}
