// Braces, and when they make a std::initializer_list.

#include "trace.h"
#include <initializer_list>

int sum(std::initializer_list<int> values) {
  int total = 0;
  for (int value : values) total += value;
  return total;
}
template <class T> int element_size(std::initializer_list<T>) { return sizeof(T); }
template <int N> int bound(const int (&)[N]) { return N; }
int ranked(std::initializer_list<int>) { return 1; }
int ranked(std::initializer_list<double>) { return 2; }

struct List {
  int chosen;
  List() : chosen(0) {}
  List(int, int) : chosen(1) {}
  List(std::initializer_list<int> values) : chosen(10 + values.size()) {}
  List(const char *, int) : chosen(2) {}
  List &operator=(std::initializer_list<int> values) { return chosen = 20 + values.size(), *this; }
};
struct Entry { int key; const char *text; };
int rows(std::initializer_list<std::initializer_list<Entry>> table) { return 10 * table.size() + table.begin()[1].size(); }
List returned() { return {1, 2, 3}; }
int next() { static int count; return ++count; }

const std::initializer_list<int> primes = {2, 3, 5};

struct Cell { int count; float weight; };

void clears_variable_length_arrays(int length) {
  for (int round = 0; round < 2; round++) {
    int counts[length] = {0};
    double grid[length][length] = {};
    Cell cells[length] = {0};
    printf("%d %g %g\n", counts[length - 1]++, grid[length - 1][length - 1]++, cells[length - 1].weight++);
  }
}

int main() {
  clears_variable_length_arrays(5);
  SHOW(sum({})), SHOW(sum({1, 2, 'a'})), SHOW(sum(primes)), SHOW(element_size({1.0, 2.0})), SHOW(bound({1, 2, 3}));
  SHOW(ranked({1, 2})), SHOW(ranked({1.0f})), SHOW(rows({{}, {{1, "a"}, {2, "b"}}})), SHOW(returned().chosen);
  SHOW(List{}.chosen), SHOW(List(1, 2).chosen), SHOW(List{1, 2}.chosen), SHOW(List{"a", 2}.chosen), SHOW((List() = {1}).chosen);
  auto deduced = {next(), next(), next()};
  for (int value : deduced) printf("%d ", value);
  for (const char *word : {"a", "b"}) printf("%s ", word);
  CASE("lifetime") { std::initializer_list<Trace> traces = {1, 2}; printf("%d ", traces.begin()->id); }
  CASE("as an argument") { Trace trace(1); element_size({trace, Trace(2)}); printf("after "); }
}
