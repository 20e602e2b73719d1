// Of the special members whose constraints hold, the most constrained decides whether the class is trivial.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> struct Optional {
  union { T value; };
  Optional() : value() {}
  Optional(const Optional &) requires(__is_trivially_copyable(T)) = default;
  Optional(const Optional &other) : value(other.value) { printf("by hand "); }
  ~Optional() requires(__is_trivially_copyable(T)) = default;
  ~Optional() { value.~T(); }
};

int main() {
  SHOW(__is_trivially_copyable(Optional<int>));
  SHOW(__is_trivially_copyable(Optional<Trace>));
  Optional<int> number, number_copy = number;
  Optional<Trace> trace, trace_copy = trace;
}
