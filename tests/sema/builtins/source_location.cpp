// FLAGS: -std=c++20
// JUDGE: clang
// The compiler fills a class that the standard library defines.
#include <stdio.h>

namespace std {
struct source_location {
  struct __impl {
    const char *_M_file_name, *_M_function_name;
    unsigned _M_line, _M_column;
  };
};
}

using Place = const std::source_location::__impl *;
constexpr Place here(Place place = __builtin_source_location()) { return place; }

int main() {
  static_assert(here()->_M_line == __LINE__);
  Place place = here();
  printf("%s %u %u\n", place->_M_function_name, place->_M_line, place->_M_column);
}
