// `mode` sets the width of a typedef, a variable or a field.
#include <stdio.h>
typedef unsigned half __attribute__((mode(HI)));
int wide __attribute__((mode(DI)));
struct Small { int byte __attribute__((mode(QI))); };
int main(void) { printf("%zu %zu %zu\n", sizeof(half), sizeof wide, sizeof(struct Small)); }
