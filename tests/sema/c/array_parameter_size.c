// The size of an array parameter is evaluated on entry, though the parameter is a pointer.
#include <stdio.h>

static int calls;
static int count(void) { return ++calls; }
static void take(int items[count()]) { (void)items; }

int main(void) {
  int items[4];
  take(items);
  take(items);
  printf("%d\n", calls);
}
