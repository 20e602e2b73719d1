// A union's special member is deleted when that of a member is not trivial.
#include "../test.h"

struct Constructs { Constructs(); };
struct Copies { Copies() = default; Copies(const Copies &); };

union A { Constructs member; int number; };
union B { Copies member; int number; };
struct Anonymous { union { Copies member; int number; }; };

int main() {
  printf("%d %d\n", __is_constructible(A), __is_constructible(A, const A &));
  printf("%d %d\n", __is_constructible(B), __is_constructible(B, const B &));
  printf("%d %d\n", __is_constructible(Anonymous), __is_constructible(Anonymous, const Anonymous &));
}
