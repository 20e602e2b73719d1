// Whether `object.get <` starts template arguments depends on the class of that object alone.
#include "../test.h"

struct Tuple {
  template <int Index> int get(int offset) { return Index + offset; }
};
struct Plain { int get; };

int both(bool left, bool right) { return 10 * left + right; }
template <class T> int dependent(T object, int a, int b) { return both(object.get < a, a > (b)); }

int main() {
  Plain plain{1};
  Tuple tuple;
  int a = 2, b = 3;
  SHOW(both(plain.get < a, a > (b)));
  SHOW(tuple.get<2>(b));
  SHOW(dependent(plain, a, b));
}
