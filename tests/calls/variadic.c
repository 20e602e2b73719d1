// The rest of side.c, kept apart because Cranelift cannot compile `va_start`.
#include <stdarg.h>

#include "shapes.h"

#define DEFINE(Shape, sample, test)                        \
    int JOIN(SELF, _variadic_##Shape)(int count, ...) {    \
        va_list rest;                                      \
        va_start(rest, count);                             \
        int is_right = 1;                                  \
        for (int index = 0; index < count; index++) {      \
            Shape v = va_arg(rest, Shape);                 \
            is_right &= test;                              \
            is_right &= va_arg(rest, double) == index;     \
        }                                                  \
        va_end(rest);                                      \
        return is_right;                                   \
    }
SHAPES(DEFINE)
