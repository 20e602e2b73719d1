// A constexpr template that passes its parameter to a consteval function is consteval too, and so are its callers.
// JUDGE: clang
// FLAGS: -std=c++20
consteval int twice(int n) { return 2 * n; }
template <class T> constexpr T inner(T n) { return twice(n); }
template <class T> constexpr T outer(T n) { return inner(n); }

int use(int unknown) {
  int fine = outer(1);
  return fine + outer(unknown);  // error: constant expression
}
