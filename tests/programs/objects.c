// Initialising, copying and addressing objects in C.
#include <stdarg.h>

int printf(const char *format, ...);
int unprototyped();

struct Point { int x, y; };
struct Shape { char name[6]; struct Point corners[3]; double area; };
struct __attribute__((packed)) Packet { char tag; int values[2]; long tail; };
union Number { char small; double large; struct Point point; };

struct Shape shapes[] = {{"tri", {{1, 2}, [2] = {5, 6}}, 1.5}, {.area = 2}};
int *corner = &shapes[0].corners[2].y;
const char *words[] = {"zero", "one" + 1};
union Number numbers[] = {{'a'}, {.large = 2.5}, {.point = {7, 8}}};
struct Point *literal = &(struct Point){3, 4};
int tentative[1];

static struct Point swapped(struct Point point) { return (struct Point){point.y, point.x}; }

static struct Shape grown(struct Shape shape) {
  shape.area *= 2;
  return shape;
}

static double sum(int count, ...) {
  va_list list;
  va_start(list, count);
  double total = 0;
  while (count--) {
    int weight = va_arg(list, int);
    total += weight * va_arg(list, double);
  }
  total += va_arg(list, struct Point).y;
  va_end(list);
  return total;
}

static int next(void) {
  static int counter = 40;
  return counter++;
}

int main(void) {
  printf("%d %s %s %d %d\n", *corner, words[1], shapes[0].name, literal->y, tentative[0]);
  printf("%c %g %d\n", numbers[0].small, numbers[1].large, numbers[2].point.y);

  struct Point point = {1, 2}, other;
  point = (struct Point){point.y, point.x};
  other = point = swapped(point);
  printf("%d %d %d\n", point.x, other.y, (point.x ? swapped(point) : point).x);
  printf("%g %g\n", grown(shapes[0]).area, shapes[0].area);

  int sparse[8] = {[2] = next(), 9}, fixed[] = {4, 5, 6}, zeros[100] = {0};
  char text[8] = "abc";
  fixed[1] += next();
  printf("%d %d %d %d %d %d\n", sparse[2], sparse[3], sparse[7], fixed[1], zeros[99], text[7]);

  struct Packet packet = {1, {2, 3}, 4};
  packet.values[1] += packet.tail;
  printf("%d\n", packet.values[1]);

  unsigned back = 2;
  int *end = fixed + 3;
  end -= back;
  printf("%ld %d %d\n", end - fixed, end[-1], *(fixed + 2 - back));

  signed char narrow = 127;
  _Bool truth = 0;
  float real = 0.5f;
  narrow++, truth--, real++;
  narrow /= -2.5;
  printf("%d %d %g\n", narrow, truth, real);
  printf("%g %d\n", sum(2, 1, 1.5, 2, 2.5, point), unprototyped(narrow, real));
}

int unprototyped(int whole, double part) { return whole + part * 2; }
