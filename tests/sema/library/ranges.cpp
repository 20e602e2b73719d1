// Views compose lazily, and the algorithms of <ranges> take projections.
// FLAGS: -std=c++20
#include <algorithm>
#include <cstdio>
#include <ranges>
#include <string_view>
#include <vector>

struct Item { int key; char letter; };

void show(std::ranges::input_range auto &&items) {
  for (int item : items) printf("%d ", item);
  puts("");
}

int main() {
  namespace views = std::views;
  auto is_odd = [](int value) { return value % 2 == 1; };
  show(views::iota(1) | views::filter(is_odd) | views::transform([](int value) { return value * value; }) |
       views::take(4));

  std::vector<Item> items{{3, 'c'}, {1, 'a'}, {2, 'b'}};
  std::ranges::sort(items, {}, &Item::key);
  show(items | views::transform(&Item::letter) | views::reverse | views::drop(1));

  std::vector<std::vector<int>> rows{{1, 2}, {}, {3}};
  show(rows | views::join);
  for (auto word : views::split(std::string_view("one two three"), ' ')) printf("%td ", std::ranges::distance(word));
}
