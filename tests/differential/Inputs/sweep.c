// Calls each generated case on every pair of some awkward numbers. A line of output has the case's number, the
// operands' positions and the result's bytes.
#include <float.h>
#include <math.h>
#include <stdio.h>

typedef void Case(const void *left, const void *right, void *result);
typedef union {
    __int128 integer;
    float single;
    double real;
    unsigned long words[2];
} Number;

#define COUNT(array) (int)(sizeof(array) / sizeof(array)[0])

void cases(void);

static void sweep(Case *operation, const Number *numbers, int count) {
    static int case_number;
    case_number++;
    for (int left = 0; left < count; left++) {
        for (int right = 0; right < count; right++) {
            Number result = {0};
            operation(&numbers[left], &numbers[right], &result);
            printf("%d %d %d %016lx%016lx\n", case_number, left, right, result.words[1], result.words[0]);
        }
    }
}

void sweep_integers(Case *operation) {
    const __int128 one = 1;
    const Number numbers[] = {{0},     {1},          {-1},       {7},         {0x80},          {0x7fff},
                              {-12345}, {0x80000000}, {one << 63}, {one << 127}, {(one << 99) / 7}};
    sweep(operation, numbers, COUNT(numbers));
}

#define REALS(field, smallest, largest)                                                                            \
    {{.field = 0},   {.field = -0.0},     {.field = 0.5},      {.field = -2.5},      {.field = 1e10 / 3}, \
     {.field = NAN}, {.field = INFINITY}, {.field = -largest}, {.field = smallest / 4}}

void sweep_floats(Case *operation) {
    const Number numbers[] = REALS(single, FLT_MIN, FLT_MAX);
    sweep(operation, numbers, COUNT(numbers));
}

void sweep_doubles(Case *operation) {
    const Number numbers[] = REALS(real, DBL_MIN, DBL_MAX);
    sweep(operation, numbers, COUNT(numbers));
}

int main(void) {
    cases();
}
