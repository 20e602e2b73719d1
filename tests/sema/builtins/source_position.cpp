// In a default argument, the position is the call's.
#include <stdio.h>
#include <string.h>

void report(int line = __builtin_LINE(), const char *function = __builtin_FUNCTION(), const char *file = __builtin_FILE()) {
  printf("%d %s %s\n", line, function, strstr(file, "source_position"));
}

constexpr int inner(int line = __builtin_LINE()) { return line; }
constexpr int outer(int line = inner()) { return line; }

struct Marked {
  int line;
  Marked(int line = __builtin_LINE()) : line(line) {}
};

int main() {
  report();
  static_assert(outer() == __LINE__ && __builtin_LINE() == __LINE__, "");
  Marked marked;
  report(marked.line);
}
