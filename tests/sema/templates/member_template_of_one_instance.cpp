// A member template may be specialised for one instance of its class, and stay a template.
#include "../test.h"

template <bool Fast> struct Assigner {
  template <class T> static int outside(T);
  template <class T> static int inside(T) { return 1; }
};
template <bool Fast> template <class T> int Assigner<Fast>::outside(T) { return 1; }
template <> template <class T> int Assigner<false>::outside(T) { return 2; }
template <> template <class T> int Assigner<false>::inside(T) { return 3; }

int main() {
  printf("%d %d %d\n", Assigner<true>::outside(0), Assigner<false>::outside(0), Assigner<false>::inside(0));
}
