// A nested requirement is evaluated, while a simple one only has to be valid.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Valid = requires { sizeof(T) == 1; };
template <class T> concept True = requires(T value) { requires sizeof value == 1; };

template <class T> requires requires(T value) { *value; } int which(T) { return 1; }
int which(...) { return 0; }

template <class T> int size_or_zero(T value) {
  if constexpr (requires { value.size(); }) return value.size();
  else return 0;
}
struct Sized { int size() { return 3; } };

int main() {
  printf("%d %d %d\n", Valid<int>, True<int>, True<char>);
  printf("%d %d\n", which("text"), which(1));
  printf("%d %d\n", size_or_zero(Sized()), size_or_zero(1));
}
