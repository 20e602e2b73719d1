// Constant initialisation comes before any code runs, so the first dynamic initialiser sees its results.

#include <stdio.h>

int report();
int reported = report();

struct Point {
  int x = 1, y = 2;
};
struct Counter {
  int count;
  Counter *self;
  constexpr Counter(int count = 5) : count(count), self(this) {}
};
struct Zeroed {
  int value;
  constexpr Zeroed() : value(0) {}
};
constexpr int cube(int x) { return x * x * x; }
int not_constexpr() { return 9; }

int cubed = cube(3);
Point points[1000] = {{7}};
Counter counter(4), counters[3];
Zeroed mostly_zero[100000];
int &alias = cubed;
const int &temporary = cube(2);
int Point::*coordinate = &Point::y, Point::*no_coordinate = nullptr;
int dynamic = not_constexpr();

int report() {
  printf("%d %d %d %d %d\n", cubed, points[0].x, points[0].y, points[999].x, mostly_zero[99999].value);
  printf("%d %d %d\n", counter.self->count, counters[2].count, counters[2].self == &counters[2]);
  printf("%d %d %d %d\n", alias, temporary, points[0].*coordinate, no_coordinate == nullptr);
  return dynamic;
}

int main() { printf("%d %d\n", reported, dynamic); }
