// Neither a value that was never set nor a union's inactive member can be read in a constant expression.
// JUDGE: clang
// FLAGS: -std=c++20
union Value { int whole; float real; };

constexpr int unset() {
  int items[2];
  items[0] = 1;
  return items[1];
}
constexpr Value value{1};

constexpr int first = unset();        // error: constant expression
constexpr float second = value.real;  // error: constant expression
