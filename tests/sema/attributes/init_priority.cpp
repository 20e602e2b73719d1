// Variables with a lower priority are initialised first, and those with none last.
#include <stdio.h>
struct Noisy { Noisy(int number) { printf("%d\n", number); } };
Noisy last(3);
Noisy second __attribute__((init_priority(300))) (2);
Noisy first __attribute__((init_priority(200))) (1);
int main() {}
