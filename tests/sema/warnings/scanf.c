// Each argument of scanf must point to the type that its conversion writes.
// JUDGE: clang
#include <stdio.h>

void read(const char *line) {
  int whole = 0;
  unsigned char byte;
  float single;
  double real;
  char word[8];
  void *address;
  sscanf(line, "%u %hhu %f %lf %7s %7[^],] %*d %p %%", &whole, &byte, &single, &real, word, word, &address);
  scanf("%d", whole);         // warning: expects 'int *', but gets 'int'
  scanf("%f", &real);         // warning: expects 'float *'
  scanf("%d", &byte);         // warning: expects 'int *'
  scanf("%s", &word);         // warning: expects 'char *'
  scanf("%*d %d");            // warning: no argument is left
  fscanf(stdin, "%[a", word); // warning: ends within '%[a'
}
