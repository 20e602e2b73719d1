// A later declaration completes a tentative array. One that is never completed has one element.
#include <stdio.h>

int table[];
int table[3] = {1, 2, 3};
int single[];

int main(void) {
  single[0] = 7;
  printf("%d %zu %d\n", table[2], sizeof table, single[0]);
}
