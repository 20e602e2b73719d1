// In C every static initialiser must be a constant, so all that this prints was computed by the compiler.

#include <math.h>
#include <stddef.h>
#include <stdio.h>

struct Node {
  char tag;
  int values[4];
  struct Node *next;
};
struct Bits {
  int low : 3;
  unsigned : 2;
  unsigned high : 9;
};
union Number {
  char byte;
  double real;
};

int numbers[8] = {1, 2, [5] = 6, 7};
struct Node ring = {'r', {1, [3] = 4}, &ring};
struct Node nodes[] = {[1].next = nodes + 2, [2] = {.values[1] = 5}};
struct Bits bits = {-3, 1000};
union Number number = {.real = 2.5}, zero = {0};
char exact[3] = "abc", padded[6] = "ab";
const char *words[] = {"one", "two" + 1, &"three"[2], 0};
int *literal = (int[]){7, 8, 9};
struct Bits copied = (struct Bits){1, 2};
char huge[1 << 28] = {0};

int *element = &numbers[5], *end = numbers + 8, *field = &ring.values[3];
char *bytes = (char *)&ring + sizeof(int);
void *untyped = (void *)numbers + 4;
long as_integer = (long)&numbers + 8, distance = &numbers[6] - &numbers[1];
size_t offset = (size_t) & ((struct Node *)0)->values[2];
int narrow_offset = (int)(size_t) & ((struct Node *)0)->next;
int *fixed = (int *)0x1000 + 1;
int (*print)(const char *) = puts;
_Bool is_somewhere = &ring;
int *chosen = sizeof(long) == 8 ? numbers + 1 : 0;

const double third = 1.0 / 3;
double reals[] = {third * 2, 1.0 / 0.0, -0.0, 0x1p-1074, 1e-3f, (float)1e-50, INFINITY, NAN, 7 / 2, (1L << 62) + 1};
float rounded[] = {0.1, 16777217, 1.00000005960464477539062500001f, 3.4e38};
long double precise = 1.0L / 3;

int main(void) {
  static int local = 3, *to_local = &local;
  printf("%d %d %d %d\n", numbers[1], numbers[4], numbers[6], *to_local);
  printf("%c %d %zu %d\n", ring.next->tag, *field, sizeof nodes / sizeof *nodes, nodes[1].next->values[1]);
  printf("%d %u %g %d %u\n", bits.low, bits.high, number.real, zero.byte, copied.high);
  printf("%.3s %s %d %s %s %s %d\n", exact, padded, padded[5], words[0], words[1], words[2], !words[3]);
  printf("%d %d %d %td %d %d\n", literal[2], huge[1 << 27], *element, end - numbers, *(int *)bytes, *(int *)untyped);
  printf("%ld %ld %zu %d %p %d %d\n", as_integer - (long)numbers, distance, offset, narrow_offset, fixed, is_somewhere, *chosen);
  for (size_t index = 0; index < sizeof reals / sizeof *reals; index++)
    printf("%a ", reals[index]);
  printf("\n%a %a %a %a %La\n", rounded[0], rounded[1], rounded[2], rounded[3], precise);
  print("done");
}
