/* va_arg of each class of type, from registers and then from the stack. */
#include <stdarg.h>
#include <stdio.h>

struct bytes { char a, b, c; };
struct mixed { int i; double d; };
struct turned { double d; long l; };
struct floats { float x, y, z; };
struct longs { long a, b; };
struct large { int items[7]; };
struct wide { _Alignas(32) int value; };
union either { double d; char text[12]; };

static void show(const char *kinds, ...) {
  va_list list;
  va_start(list, kinds);
  for (; *kinds; kinds++) {
    switch (*kinds) {
    case 'i': printf("%d ", va_arg(list, int)); break;
    case 'd': printf("%g ", va_arg(list, double)); break;
    case 'e': printf("%Lg ", va_arg(list, long double)); break;
    case 'q': printf("%ld ", (long)(va_arg(list, __int128) >> 64)); break;
    case 'b': printf("%d ", va_arg(list, struct bytes).c); break;
    case 'm': { struct mixed v = va_arg(list, struct mixed); printf("%d:%g ", v.i, v.d); break; }
    case 't': { struct turned v = va_arg(list, struct turned); printf("%g:%ld ", v.d, v.l); break; }
    case 'f': { struct floats v = va_arg(list, struct floats); printf("%g:%g:%g ", v.x, v.y, v.z); break; }
    case 'l': { struct longs v = va_arg(list, struct longs); printf("%ld:%ld ", v.a, v.b); break; }
    case 'L': printf("%d ", va_arg(list, struct large).items[6]); break;
    case 'w': printf("%d ", va_arg(list, struct wide).value); break;
    case 'u': { union either v = va_arg(list, union either); printf("%s ", v.text); break; }
    }
  }
  va_end(list);
  puts("");
}

int main(void) {
  struct bytes b = {1, 2, 3};
  struct mixed m = {4, 5.5};
  struct turned t = {6.5, 7};
  struct floats f = {8, 9, 10};
  struct longs l = {11, 12};
  struct large L = {{[6] = 13}};
  struct wide w = {14};
  union either u = {.text = "eleven long"};
  show("mtmtmtmtd", m, t, m, t, m, t, m, t, 0.25);
  show("dfffffd", 0.5, f, f, f, f, f, 0.75);
  show("lllib", l, l, l, 15, b);
  show("bLwieuq", b, L, w, 16, 17.5L, u, (__int128)18 << 64);
}
