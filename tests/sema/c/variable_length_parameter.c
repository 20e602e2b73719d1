// The length of a parameter's rows may be an earlier parameter.
#include <stdio.h>

static int corner(short width, int rows[][width]) { return rows[1][width - 1]; }

int main(void) {
  int rows[2][3] = {{1, 2, 3}, {4, 5, 6}};
  printf("%d\n", corner(3, rows));
}
