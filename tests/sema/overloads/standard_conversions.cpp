// An exact match beats a promotion, which beats a conversion. A conversion to bool comes last.
#include "../test.h"

enum Plain { plain };
enum Small : char { small };

int number(int) { return 1; }
int number(long) { return 2; }
int number(double) { return 3; }
int fixed(char) { return 1; }
int fixed(int) { return 2; }
int pointer(bool) { return 1; }
int pointer(const void *) { return 2; }

int main() {
  printf("%d %d %d %d %d\n", number('a'), number(true), number(plain), number(1L), number(1.f));
  printf("%d\n", fixed(small));
  printf("%d %d\n", pointer("text"), pointer(nullptr));
}
