// Compiled once by each compiler, with SELF and OTHER defined as `ours` and `theirs` or the other way round.
#include <stdio.h>

#include "shapes.h"

#define DEFINE(Shape, sample, test)                                                                              \
    static int is_##Shape(Shape v) { return test; }                                                              \
    Shape JOIN(SELF, _echo_##Shape)(Shape v) { return v; }                                                       \
    int JOIN(SELF, _crowded_##Shape)(long a, long b, long c, long d, long e, double f, double g, double h,       \
                                     double i, double j, double k, double l, Shape v, long whole, double real) { \
        return is_##Shape(v) && a + b + c + d + e + f + g + h + i + j + k + l == 78 && whole == 13 && real == 14; \
    }                                                                                                            \
    int JOIN(SELF, _call_back_##Shape)(Shape (*callback)(Shape)) { return is_##Shape(callback(sample)); }
SHAPES(DEFINE)

#define CALL(Shape, sample, test)                                                                      \
    printf("%s: %d %d %d %d\n", #Shape, is_##Shape(JOIN(OTHER, _echo_##Shape)(sample)),                \
           JOIN(OTHER, _crowded_##Shape)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, sample, 13, 14),       \
           JOIN(OTHER, _call_back_##Shape)(JOIN(SELF, _echo_##Shape)),                                 \
           JOIN(OTHER, _variadic_##Shape)(3, sample, 0.0, sample, 1.0, sample, 2.0));

void JOIN(SELF, _call_the_other)(void) { SHAPES(CALL) }
