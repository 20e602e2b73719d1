// A member operator template is ordered against a free one as if its object were a parameter.
// JUDGE: clang
#include "../test.h"

struct Right {};
template <class T> struct Left {
  template <class R> int operator*(R &) { return 1; }
};
template <class L, class R> int operator*(L &, R &) { return 2; }

int main() {
  Left<int> left;
  Right right;
  SHOW(left * right);
  SHOW(right * left);
}
