// A typedef may lower an alignment, and accesses through pointers and references then assume no more.
// FLAGS: -O2
#include <stdio.h>
typedef unsigned short Loose __attribute__((aligned(1)));
typedef int Lanes __attribute__((vector_size(16), aligned(1)));
struct Holder { char c; Loose value; };
static_assert(sizeof(Holder) == 3 && alignof(Loose) == 1, "");

__attribute__((noinline)) void add(Lanes *to, const Lanes &from) { to[1] = *to + from; }

alignas(16) char bytes[64];
int main() {
  char *volatile odd = bytes + 1;
  odd[0] = 2, odd[32] = 3;
  add((Lanes *)odd, *(Lanes *)(odd + 32));
  printf("%d\n", *(Loose *)(odd + 16));
}
