// Taking an address prefers a plain function, and then the most specialised template.
#include "../test.h"

template <class T> int which(T) { return 1; }
template <class T> int which(T *) { return 2; }
int which(char *) { return 3; }

int main() {
  int (*of_int)(int) = which;
  int (*of_pointer)(int *) = which;
  int (*of_text)(char *) = which;
  int (*of_template)(char *) = which<>;
  printf("%d %d %d %d\n", of_int(0), of_pointer(0), of_text(0), of_template(0));
}
