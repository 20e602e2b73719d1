// `__builtin_assume` does not evaluate its operand.
// JUDGE: clang
int main() {
  int x = 1;
  __builtin_assume(x++);
  return x != 1;
}
