// A leak, a use after delete and a second delete are not constant.
// JUDGE: clang
// FLAGS: -std=c++20
constexpr int leak() { return *new int(1); }
constexpr int use_after_delete(int value) {
  int *number = new int(value);
  delete number;
  return *number;
}
constexpr int delete_twice(int value) {
  int *number = new int(value);
  delete number;
  delete number;
  return 1;
}

constexpr int first = leak();  // error: constant expression
constexpr int second = use_after_delete(1);  // error: constant expression
constexpr int third = delete_twice(1);  // error: constant expression
