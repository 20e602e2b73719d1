// A range of designators gives one value to many elements, and a later designator overrides it.
#include <stdio.h>

struct point { int x, y; };
union number { int whole; double real; };

int widths[] = {[1 ... 3] = 7, 8, [2] = 0};
struct point grid[2][3] = {[0 ... 1][1 ... 2] = {1, 2}, [1][2].y = 5};

int main(void) {
  int local[4] = {[0 ... 2] = widths[1]};
  for (int index = 0; index < 5; ++index) printf("%d ", widths[index]);
  printf("%d %d %d %d %d %d\n", grid[0][0].x, grid[0][2].y, grid[1][2].x, grid[1][2].y, local[2], local[3]);
  printf("%g %g\n", ((union number)2.5).real, (union number){real: 1.5}.real);
}
