// What only the LLVM back end compiles.
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>

static _Thread_local int counter = 40;
static jmp_buf escape;
extern int optional(void) __attribute__((weak));

static long double sum(int count, ...) {
    va_list rest;
    va_start(rest, count);
    long double total = 0;
    while (count-- > 0) {
        int factor = va_arg(rest, int);
        total += factor * va_arg(rest, long double);
    }
    va_end(rest);
    return total;
}

static int last_square(int count) {
    int squares[count];
    for (int i = 0; i < count; i++) squares[i] = i * i;
    return squares[count - 1];
}

static void leave(int code) { longjmp(escape, code); }

int main(void) {
    int (*print)(const char *, ...) = printf;
    print("%.20Lf\n", sum(2, 2, 0.1L, 3, 1.0L / 3));
    print("%d %d %d\n", last_square(12), counter += 2, optional ? optional() : -1);
    if (setjmp(escape) == 0) leave(1);
    print("back\n");
}
