// -Wall reports a local that is never used, or only assigned.
// JUDGE: clang
// FLAGS: -Wall
struct Point { int x, y; };
int next();

int wrong(Point point, int (&items)[2]) {
  int plain;              // warning: unused variable 'plain' [-Wunused-variable]
  int computed = next();  // warning: 'computed'
  const int constant = 1; // warning: 'constant'
  static int shared;      // warning: 'shared'
  char buffer[8];         // warning: 'buffer'
  Point other{1, 2};      // warning: 'other'
  int &first = items[0];  // warning: 'first'
  int x = 0;              // warning: 'x'
  int assigned;           // warning: variable 'assigned' is set but never used [-Wunused-but-set-variable]
  assigned = next();
  for (int item : items) next();  // warning: 'item'
  return point.x;
}
