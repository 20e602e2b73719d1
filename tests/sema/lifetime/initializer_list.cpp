// The array behind an initializer_list lives as long as the list that it initialises.
#include <initializer_list>

#include "../test.h"

void take(std::initializer_list<Trace>) { printf("called "); }

int main() {
  CASE("variable") {
    std::initializer_list<Trace> list = {1, 2};
    printf("using ");
  }
  CASE("argument") take({1, 2});
  printf("after");
  CASE("range") for (const Trace &trace : {Trace(1), Trace(2)}) printf("using %d ", trace.id);
}
