// A constant must be captured if its address is used.
// JUDGE: clang
int use() {
  const int number = 5;
  auto read = [] { return number; };
  auto address = [] { return &number; };  // error: cannot be implicitly captured
  return read();
}
