// gdb must print the same of this program whether chevronc or gcc built it.
enum Colour { RED, GREEN = 5, BLUE };
struct Opaque;
struct Flags { unsigned low : 3; int middle : 7; bool top : 1; };
union Word { int whole; unsigned char bytes[4]; };
struct Node { int value; Node *next; };
struct Named { const char *name; };
struct Large { long values[4]; };

namespace shapes {
int made = 2;
struct Point { short x, y; };
struct Circle : Named, Point {
  double radius;
  double area(double pi) const {
    double square = radius * radius;
    return pi * square; // stop: method
  }
};
} // namespace shapes

struct Counted {
  int count;
  Counted(int count) : count(count) {}
  Counted(const Counted &other) : count(other.count + 1) {}
};

static int twice(int n) { return 2 * n; }

Counted passed(Counted counted, Large large, shapes::Point point, int &total) {
  static int calls = 10;
  Counted result(counted.count + calls++);
  total += large.values[3] + point.y; // stop: parameters
  return result;
}

int main() {
  Colour colour = BLUE;
  Flags flags = {5, -9, true};
  Word word = {0x01020304};
  Node last = {2, nullptr}, first = {1, &last};
  int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
  int (*callback)(int) = twice;
  void *untyped = nullptr;
  Opaque *opaque = nullptr;
  const volatile unsigned long long big = 1ull << 63;
  char text[8] = "hello";
  shapes::Circle circle;
  circle.name = "unit", circle.x = 3, circle.y = -4, circle.radius = 2;
  int total = circle.area(3);
  passed(Counted(1), Large{{6, 7, 8, 9}}, circle, total);
  for (int i = 0; i < 2; i++) {
    float total = i + 0.5f;
    if (total > 1)
      grid[1][i] = callback(i); // stop: inner
  }
  return 0; // stop: end
}
