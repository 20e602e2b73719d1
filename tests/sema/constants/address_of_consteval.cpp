// A consteval function has no address at run time.
// JUDGE: clang
// FLAGS: -std=c++20
consteval int twice(int n) { return 2 * n; }
consteval auto leak() { return &twice; }

constexpr auto stored = twice;  // error: consteval
int use() {
  auto pointer = &twice;  // error: consteval
  return leak()(1);       // error: consteval
}
