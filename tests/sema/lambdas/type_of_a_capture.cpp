// A copy is const unless the lambda is mutable. decltype of the bare name is the variable's own type.
// JUDGE: clang
#include "../test.h"

int main() {
  int value = 0, &reference = value;
  [=] {
    SHOW(same<decltype(value), int>);
    SHOW(same<decltype((value)), const int &>);
    SHOW(same<decltype(reference), int &>);
    SHOW(same<decltype((reference)), const int &>);
  }();
  [=]() mutable { SHOW(same<decltype((value)), int &>); }();
  [&] { SHOW(same<decltype((value)), int &>); }();
}
