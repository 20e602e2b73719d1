// A conversion to a nearer base is better, and any base is better than void *.
#include "../test.h"

struct Top { int value; };
struct Middle : Top {};
struct Bottom : Middle {};

int pointer(void *) { return 0; }
int pointer(Top *) { return 1; }
int pointer(Middle *) { return 2; }
int value(Top) { return 1; }
int value(Middle) { return 2; }
int member(int Middle::*) { return 2; }
int member(int Bottom::*) { return 3; }

int main() {
  Bottom bottom;
  printf("%d %d %d\n", pointer(&bottom), value(bottom), member(&Top::value));
}
