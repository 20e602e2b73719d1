// A static variable grows to hold what its flexible array member is given.
#include <stdio.h>

struct List { int count; short items[]; };
struct Padded { long first; char second; char text[]; };
struct Table { char tag; struct { const int *address; double weight; } rows[]; };

int target = 4;
struct List list = {3, {10, 20, 30}};
struct List zeros = {0, {0, 0, 0, 0}};
int after_zeros = 5;
const struct List elided = {2, 7, 8};
struct List designated = {.items[2] = 9, .count = 3};
struct Padded padded = {1, 2, "longer than the padding"};
struct Table table = {'t', {{&target, 0.5}, {&after_zeros, 1.5}}};

static void show(const struct List *list, int length) {
    for (int index = 0; index < length; index++) printf("%d ", list->items[index]);
    printf("of %d\n", list->count);
}

int main(void) {
    static struct List local = {1, {6}};
    for (int index = 0; index < 4; index++) zeros.items[index] = -1;
    show(&list, 3), show(&zeros, 4), show(&elided, 2), show(&designated, 3), show(&local, 1);
    printf("%zu %s %d %g\n", sizeof list, padded.text, *table.rows[1].address, table.rows[1].weight);
    return target - 4 ?: after_zeros - 5;
}
