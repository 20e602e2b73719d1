// <algorithm> and <numeric>.
#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <numeric>
#include <string>
#include <vector>

using namespace std;
using Numbers = vector<int>;

#define ALL(range) begin(range), end(range)

void show(const Numbers &numbers) {
  unsigned digest = 0;
  for (int number : numbers) digest = digest * 31 + number;
  cout << numbers.size() << ':' << digest << ' ';
}

bool is_even(int number) { return number % 2 == 0; }
bool by_tens(int a, int b) { return a / 10 < b / 10; }

void look(const Numbers &v) {
  auto extremes = minmax_element(ALL(v), by_tens);
  const int part[] = {5, 3};
  for (auto found : {extremes.first, extremes.second, min_element(ALL(v)), max_element(ALL(v), by_tens), find(ALL(v), 7),
                     find_if_not(ALL(v), is_even), adjacent_find(ALL(v)), search(ALL(v), ALL(part)),
                     find_first_of(ALL(v), ALL(part)), is_sorted_until(ALL(v))}) {
    cout << found - v.begin() << ' ';
  }
  cout << count(ALL(v), 3) << all_of(ALL(v), is_even) << equal(ALL(v), v.rbegin()) << equal(ALL(v), ALL(part)) << ' '
       << accumulate(ALL(v), 0.5) << ' ' << inner_product(ALL(v), v.rbegin(), 0L) << ' ' << reduce(ALL(v)) << '\n';
}

void change(const Numbers &original) {
  auto with = [&](auto action) {
    Numbers v = original;
    action(v, v.begin() + v.size() / 3);
    show(v);
  };
  with([](auto &v, auto) { sort(ALL(v), greater<int>()); });
  with([](auto &v, auto) { stable_sort(ALL(v), by_tens); });
  with([](auto &v, auto third) { partial_sort(v.begin(), third, v.end()), v.erase(third, v.end()); });
  with([](auto &v, auto third) { nth_element(v.begin(), third, v.end()), sort(v.begin(), third), sort(third, v.end()); });
  with([](auto &v, auto) { make_heap(ALL(v)), cout << is_heap(ALL(v)), sort_heap(ALL(v)); });
  with([](auto &v, auto) { v.erase(partition(ALL(v), is_even), v.end()), sort(ALL(v)); });
  with([](auto &v, auto) { stable_partition(ALL(v), is_even); });
  with([](auto &v, auto third) { v.erase(rotate(v.begin(), third, v.end()), v.end()); });
  with([](auto &v, auto) { v.erase(remove_if(ALL(v), is_even), v.end()), v.erase(unique(ALL(v)), v.end()); });
  with([](auto &v, auto) { reverse(ALL(v)), replace(ALL(v), 3, -3), partial_sum(ALL(v), v.begin()); });
  with([](auto &v, auto) { exclusive_scan(ALL(v), v.begin(), 1), adjacent_difference(ALL(v), v.begin()); });
  with([](auto &v, auto) { next_permutation(ALL(v)), transform(ALL(v), v.begin(), negate<>()), prev_permutation(ALL(v)); });
  with([](auto &v, auto third) {
    sort(v.begin(), third), sort(third, v.end());
    Numbers out;
    set_union(v.begin(), third, third, v.end(), back_inserter(out));
    set_intersection(v.begin(), third, third, v.end(), back_inserter(out));
    set_symmetric_difference(v.begin(), third, third, v.end(), inserter(out, out.begin()));
    merge(v.begin(), third, third, v.end(), back_inserter(out));
    cout << includes(third, v.end(), v.begin(), third);
    inplace_merge(v.begin(), third, v.end());
    out.push_back(lower_bound(ALL(v), 20) - v.begin() + 1000 * (upper_bound(ALL(v), 20) - v.begin()));
    v = out;
  });
  cout << '\n';
}

int main() {
  unsigned state = 1;
  for (int size : {0, 1, 2, 5, 17, 100, 3000}) {
    Numbers numbers(size);
    generate(ALL(numbers), [&] { return ((state = state * 1103515245 + 12345) >> 16) % 60; });
    look(numbers);
    change(numbers);
  }
  // Rising and then falling defeats a median of three.
  Numbers pipe(4000);
  iota(pipe.begin(), pipe.begin() + 2000, 0);
  iota(pipe.rbegin(), pipe.rbegin() + 2000, 0);
  change(pipe);

  string words[] = {"pear", "fig", "a rather long name for a fruit", "apple"};
  sort(ALL(words));
  stable_partition(ALL(words), [](const string &word) { return word.size() < 5; });
  copy_n(words, 4, ostream_iterator<string>(cout, ";"));
  cout << min({3, 1, 2}) << max(1.5, 2.5) << clamp(9, 0, 5) << gcd(12, -18) << lcm(4, 6) << '\n';
}
