// An inner lambda's capture passes through each lambda around it.
#include "../test.h"

int main() {
  int value = 1;
  auto by_copy = [=]() mutable { return [&] { return ++value; }(); };
  auto by_reference = [&] { return [=]() mutable { return ++value; }(); };
  auto generic = [=](auto a) { return [=](auto b) { return value + a + b; }; };
  value = 10;
  SHOW(by_copy());
  SHOW(by_copy());
  SHOW(by_reference());
  SHOW(generic(100)(1000));
  SHOW(value);
}
