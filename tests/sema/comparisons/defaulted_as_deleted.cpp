// A defaulted == is deleted by a part that has none, by a reference, and by a union.
// FLAGS: -std=c++20
#include "../test.h"

struct Opaque {};
template <class T> struct Box {
  T value;
  bool operator==(const Box &) const = default;
};
struct Variant {
  union { int whole; float real; };
  bool operator==(const Variant &) const = default;
};
template <class T> concept Comparable = requires(T value) { value == value; };

int main() {
  printf("%d %d %d %d\n", Comparable<Box<int>>, Comparable<Box<Opaque>>, Comparable<Box<int &>>, Comparable<Variant>);
}
