// Bit-fields: layout, sign, truncation, constants, and neighbours that a store must leave alone.
int printf(const char *format, ...);

struct Mixed { int a : 3; unsigned b : 5; char c; long d : 40; _Bool e : 1; int : 0; short f : 9; };
struct Tight { int wide : 24; char next; };
struct __attribute__((packed)) Straddling { char first; unsigned a : 3; unsigned long b : 63; unsigned c : 14; };
union Overlaid { unsigned low : 4; int all : 20; unsigned char bytes[4]; };

struct Mixed mixed = {-2, 17, 'x', -5000000000, 1, -200};
struct Straddling straddling = {1, 5, 0x7123456789abcdef, 9999};
union Overlaid overlaid = {.all = -3};

static void dump(const void *object, unsigned long size) {
  for (unsigned long i = 0; i < size; i++) printf("%02x", ((const unsigned char *)object)[i]);
  printf("\n");
}

int main(void) {
  dump(&mixed, sizeof mixed);
  dump(&straddling, sizeof straddling);
  printf("%d %d %ld %d %d\n", mixed.a, mixed.b, (long)mixed.d, mixed.e, mixed.f);

  printf("%d\n", mixed.a = 5);
  printf("%d\n", mixed.b += 20);
  printf("%d\n", mixed.f--);
  printf("%d\n", ++mixed.a);
  mixed.e = 2;
  dump(&mixed, sizeof mixed);

  struct Tight tight = {0, 'n'};
  tight.wide = -1;
  printf("%d %c\n", tight.wide, tight.next);

  straddling.b += 0x11;
  straddling.c = straddling.a;
  dump(&straddling, sizeof straddling);

  overlaid.low = 2;
  printf("%d %d\n", overlaid.all, overlaid.bytes[0]);

  int three = 3;
  struct Mixed local = {.b = three, .f = -three};
  printf("%d %d %d %d\n", local.a, local.b, local.c, local.f);
}
