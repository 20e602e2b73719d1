// Each `auto` parameter of a function adds a template parameter, after those that are written.
// JUDGE: clang
// FLAGS: -std=c++20
#include "../test.h"

template <class T> concept Small = sizeof(T) <= 2;

int sizes(auto first, const auto &second, auto *third) { return 100 * sizeof first + 10 * sizeof second + sizeof *third; }
int count(auto &&...items) { return sizeof...(items); }
template <class Result> Result convert(auto value) { return Result(value); }

int which(auto) { return 1; }
int which(Small auto) { return 2; }
template <> int which(long) { return 3; }

template <class T> int redeclared(T);
int redeclared(auto value) { return value; }

struct Box {
  int size;
  Box(auto value) : size(sizeof value) {}
};

int main() {
  printf("%d %d %d\n", sizes(1, 1L, "text"), count(1, 2, 3), convert<int, float>(2.5));
  printf("%d %d %d %d %d\n", which(1), which('a'), which(1L), redeclared(4), Box(1.0).size);
}
