// A cleanup function runs however the variable's scope is left.
#include <stdio.h>
static void release(int *value) { printf("release %d\n", *value); }
static int work(void) {
  __attribute__((cleanup(release))) int outer = 10;
  for (int i = 0; i < 3; i++) {
    int inner __attribute__((cleanup(release))) = i;
    if (i == 0) continue;
    if (i == 2) return outer++;
  }
  return 0;
}
int main(void) { printf("%d\n", work()); }
