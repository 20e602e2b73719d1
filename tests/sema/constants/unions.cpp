// In a constant expression, an assignment may change which member of a union is active.
// FLAGS: -std=c++20
#include "../test.h"

union Value {
  int whole;
  float real;
  struct { char digits[2]; } text;
};

constexpr int changed() {
  Value value{1};
  value.real = 2.5f;
  value.whole = int(value.real * 2);
  int whole = value.whole;
  value.text.digits[1] = 3;
  return 10 * whole + value.text.digits[1];
}

int main() {
  constexpr int result = changed();
  SHOW(result);
}
