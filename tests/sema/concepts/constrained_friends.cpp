// A friend's constraints are checked with the arguments of the class that defines it.
// FLAGS: -std=c++20
#include "../test.h"

template <class T> struct Box {
  T value;
  friend int which(Box) requires(sizeof(T) == 1) { return 1; }
  friend int which(Box) requires(sizeof(T) != 1) { return 2; }
  template <class U> requires(sizeof(U) == sizeof(T)) friend bool fits(Box, U) { return true; }
};
bool fits(...) { return false; }

int main() {
  printf("%d %d\n", which(Box<char>()), which(Box<int>()));
  printf("%d %d\n", fits(Box<int>(), 1.f), fits(Box<int>(), 1.0));
}
