// Braces prefer an initializer_list constructor, but empty ones the default constructor.
#include <initializer_list>

#include "../test.h"

struct List {
  List() { printf("default"); }
  List(int, int) { printf("two numbers"); }
  List(const char *) { printf("text"); }
  List(std::initializer_list<long> items) { printf("list of %zu", items.size()); }
};

int main() {
  CASE("{}") List a{};
  CASE("{1, 2}") List b{1, 2};
  CASE("(1, 2)") List c(1, 2);
  CASE("({})") List d({});
  CASE("{{}}") List e{{}};
  CASE("{text}") List f{"text"};
}
