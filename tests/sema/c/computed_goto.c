// The address of a label is a constant that goto can take. __label__ gives a macro labels of its own.
#include <stdio.h>

#define FIRST_ABOVE(limit, items)              \
  ({                                           \
    __label__ found;                           \
    int index = 0;                             \
    for (;; ++index)                           \
      if (items[index] > limit) goto found;    \
  found:                                       \
    index;                                     \
  })

static int interpret(const char *code) {
  static void *const actions[] = {&&stop, &&add, &&twice};
  static const long distances[] = {0, &&add - &&stop};
  int value = 0;
  goto *(&&stop + distances[1]);
add:
  value += 3;
  goto *actions[*code++ - '0'];
  for (;;) {
  twice:
    value *= 2;
    goto *actions[*code++ - '0'];
  }
stop:
  return value;
}

int main(void) {
  int items[] = {1, 5, 9};
  printf("%d %d %d\n", interpret("21220"), FIRST_ABOVE(2, items), FIRST_ABOVE(6, items));
}
