// The default arguments of an array element's constructor die before the next element is made.
// JUDGE: clang
#include "../test.h"

struct Element {
  Element(const Trace & = Trace(1)) { printf("element "); }
};

int main() {
  CASE("variable") Element elements[2];
  CASE("new") delete[] new Element[2];
}
