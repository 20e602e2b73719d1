// An old-style definition receives promoted arguments and converts them. A type that is left out is int.
#include <stdio.h>

int triple(value)
int value;
{
  return 3 * value;
}

successor(value) { return value + 1; }

double scaled(factor, letter)
char letter;
float factor;
{
  return factor * letter;
}

int main(void) {
  printf("%d %g\n", successor(triple(4)), scaled(0.5, 256 + 8));
  return 0;
}
