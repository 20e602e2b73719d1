// A format must be well formed, and have an argument for each conversion.
// JUDGE: clang
#include <stdio.h>

struct Bits { long long narrow : 4; };

void show(char *buffer, struct Bits bits) {
  printf("%d and %d\n", 1);       // warning: no argument is left for '%d'
  printf("%.*s\n", 1);            // warning: no argument is left for '%.*s'
  printf("%d\n", 1, 2);           // warning: does not use this argument
  printf("100%");                 // warning: ends within '%'
  printf("%k\n", 1);              // warning: invalid conversion '%k'
  printf("%hf\n", 1.0);           // warning: invalid conversion '%hf'
  snprintf(buffer, 8, "%d" "%s", 1);  // warning: no argument is left for '%s'
  sprintf(buffer, "%d%%", bits.narrow);
}
