// An alias has the address of its target, which may be static or an alias itself.
#include <stdio.h>
static int twice(int x) { return 2 * x; }
int doubled(int) __attribute__((alias("twice")));
int again(int) __attribute__((weak, alias("doubled")));
int value = 4;
extern int other __attribute__((alias("value")));
static int absent __attribute__((weakref, alias("nothing_has_this_name")));
int main(void) {
  int (*volatile function)(int) = again;
  int *volatile address = &other, *volatile null = &absent;
  printf("%d %d %d %d\n", doubled(*address), function == twice, address == &value, null == 0);
}
