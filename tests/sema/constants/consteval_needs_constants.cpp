// A call of a consteval function must be a constant expression.
// JUDGE: clang
// FLAGS: -std=c++20
consteval int checked(int value) { return value >= 0 ? value : throw "negative"; }

int use(int unknown) {
  int fine = checked(1);
  int first = checked(unknown);  // error: constant expression
  int second = checked(-1);      // error: constant expression
  return fine + first + second;
}
