// Constants, bit-fields, copies, alignment, conversions and branches, all of which Cranelift must compile.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Flags { int small : 3; unsigned wide : 17; _Bool on : 1; long long large : 40; char after; };
struct __attribute__((packed)) Tight { char before; unsigned bits : 20; char after; };
union Word { struct { char tag; long value; } tagged; unsigned char bytes[16]; double real; };
struct Node { const char *name; union Word word; int *cell; int (*measure)(const char *); };
struct Large { int cells[100]; };

static int length(const char *text) { return (int)strlen(text); }

int sparse[3000000] = {1, 2, [5] = 6};
static char untouched[1 << 26];
extern struct Node second;
struct Node first = {"first", {.real = 1.5}, &sparse[5], length};
struct Node second = {"second" + 3, {.bytes = {1, 2, 3}}, sparse + 1, 0};
struct Node *nodes[] = {&second, &first};
struct Flags preset = {-2, 99999, 1, -5000000000, 'x'};
_Alignas(4096) char page[10];

__attribute__((constructor(200))) static void later(void) { puts("constructor 200"); }
__attribute__((constructor)) static void last(void) { puts("constructor"); }
__attribute__((constructor(101))) static void earlier(void) { puts("constructor 101"); }
static void leaving(void) { puts("atexit"); }

static void show_flags(const struct Flags *flags) {
    printf("%d %u %d %lld %c\n", flags->small, flags->wide, flags->on, (long long)flags->large, flags->after);
}

static void bit_fields(int seed) {
    struct Flags flags = preset;
    show_flags(&flags);
    printf("%d\n", flags.small = seed * 13);
    flags.wide += seed * 50000;
    flags.on = !flags.on;
    flags.large *= -3;
    show_flags(&flags);
    struct Tight tight = {'<', 0, '>'};
    tight.bits = -seed;
    printf("%c %x %c\n", tight.before, tight.bits, tight.after);
}

static union Word identity(union Word word) { return word; }

static struct Large doubled(struct Large large) {
    for (int i = 0; i < 100; i++) large.cells[i] *= 2;
    return large;
}

static void copies(int seed) {
    union Word word;
    for (int i = 0; i < 16; i++) word.bytes[i] = (unsigned char)(seed + i);
    word = identity(word);
    for (int i = 0; i < 16; i++) printf("%d ", word.bytes[i]);
    struct Large large = {{seed, 2, 3}}, other = doubled(doubled(large));
    large = large;
    memmove(other.cells + 1, other.cells, 3 * sizeof(int));
    printf("%d %d %d %d\n", large.cells[0], other.cells[1], other.cells[3], other.cells[99]);
}

static void alignments(void) {
    char before = 1;
    _Alignas(64) char line[3] = {before};
    _Alignas(256) volatile double real = line[0];
    printf("%d %d %d %g\n", (int)((uintptr_t)line % 64), (int)((uintptr_t)&real % 256), (int)((uintptr_t)page % 4096), real);
}

static void conversions(double real, unsigned long large) {
    printf("%d %d %u %ld %lu\n", (signed char)-real, (unsigned short)real, (unsigned)(real * 3e7), (long)(-real * 1e15),
           (unsigned long)(real * 1.5e17));
    printf("%.1f %.1f %.9g\n", (double)large, (float)(unsigned)large, (float)(real / 7));
    __int128 square = (__int128)(large / 2) * (large / 3);
    printf("%lu %lu\n", (unsigned long)(square / 1000000007 >> 40), (unsigned long)(square % large));
}

static const char *classify(long number) {
    switch (number) {
    case -5000000000: return "far below";
    case -1: return "below";
    case 0: case 1: case 2: return "small";
    case 3: if (number < 0) { case 4: return "four"; }
    case 5: return "odd";
    default: return "other";
    }
}

static int ascending(const void *left, const void *right) { return *(const int *)left - *(const int *)right; }

int main(int count, char **arguments) {
    atexit(leaving);
    untouched[12345] += (char)count;
    printf("%d %d %d %d\n", sparse[1], sparse[2999999], untouched[12345], arguments[count] == NULL);
    printf("%s %d %d %g %d\n", nodes[0]->name, *nodes[0]->cell, second.word.bytes[2], first.word.real, first.measure("four"));
    printf("%ld\n", (long)(second.cell - first.cell));
    bit_fields(count);
    copies(count);
    alignments();
    conversions(100.75 * count, UINT64_MAX - (unsigned)count);
    for (long number = -2; number < 7; number++) printf("%s, ", classify(number));
    puts(classify(-5000000000 * count));
    qsort(sparse, 6, sizeof(int), ascending);
    printf("%d %d %f %f %f %f %f %f %f %f %f\n", sparse[3], sparse[5], 1., 2., 3., 4., 5., 6., 7., 8., 9.);
}
