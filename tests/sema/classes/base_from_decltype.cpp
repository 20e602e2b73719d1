// A base may be named by decltype.
#include "../test.h"

struct Left { int left = 1; };
struct Right { int right = 2; };
Left make(int);
Right make(char);

template <class... T> struct All : decltype(make(T()))... {};
struct Both : public decltype(make(1)), decltype(make('x')) {};

int main() {
  Left left;
  const Left copies[] = {left, decltype(left){5}};
  printf("%d %d %d\n", All<int, char>().right, Both().left, copies[1].left);
}
