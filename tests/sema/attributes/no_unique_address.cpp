// A [[no_unique_address]] field takes no room if it is empty, and otherwise lends its tail padding.
#include <stddef.h>
#include <stdio.h>
struct Empty {};
struct Padded { constexpr Padded(int x) : x(x), c(0) {} int x; char c; };
struct One { [[no_unique_address]] Empty e; int x; };
struct Two { [[no_unique_address]] Empty a, b; char c; };
struct Lent { [[no_unique_address]] Padded p; char c; };
struct Late { int x; char c; [[no_unique_address]] Empty e; };
struct After : Late { char d; };
struct Foreign { [[msvc::no_unique_address]] Empty e; int x; };
constexpr Lent lent{5, 6};
constexpr Late late{1, 2};
static_assert(lent.p.x == 5 && lent.c == 6 && late.c == 2);
int main() {
  printf("%zu %zu %zu %zu %zu\n", sizeof(One), sizeof(Two), sizeof(Lent), sizeof(After), sizeof(Foreign));
  Lent copy = lent;
  copy.p = Padded(9);
  One one{{}, 3};
  one.e = Empty();
  printf("%d %d %d %zu\n", copy.p.x, copy.c, one.x, offsetof(Two, b));
}
