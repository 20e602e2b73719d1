// A parameter whose type is a class template deduces its arguments, so a string literal can be an argument.
// FLAGS: -std=c++20
#include "../test.h"

template <size_t N> struct Text {
  char letters[N]{};
  constexpr Text(const char (&from)[N]) {
    for (size_t index = 0; index < N; index++) letters[index] = from[index];
  }
};

template <Text Name> struct Named { static const char *name() { return Name.letters; } };
template <Text Literal> constexpr size_t operator""_size() { return sizeof Literal.letters; }

int main() {
  puts(Named<"kernel">::name());
  SHOW(same<Named<"a">, Named<"a">>);
  SHOW(same<Named<"a">, Named<"b">>);
  SHOW("four"_size);
}
