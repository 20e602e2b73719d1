// Functions that run before and after main, by priority.
#include <stdio.h>

__attribute__((constructor(200))) static void second(void) { puts("second"); }
__attribute__((constructor(101))) static void first(void) { puts("first"); }
__attribute__((destructor)) static void last(void) { puts("last"); }

int main(void) { puts("main"); }
