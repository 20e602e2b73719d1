// The ordered and unordered maps and sets.
#include <iostream>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <unordered_map>
#include <unordered_set>

using namespace std;

template <class Set> void churn() {
  Set keys;
  unsigned state = 1;
  size_t digest = 0;
  for (int step = 0; step < 20000; step++) {
    state = state * 1103515245 + 12345;
    const int key = (state >> 8) % 500;
    if (state >> 30) keys.insert(key);
    else digest += keys.erase(key);
    digest = digest * 31 + keys.count(key * 7 % 500) + keys.size();
    if (step == 9000) keys = Set(keys);
    if (step == 15000) keys.clear();
  }
  for (int key : multiset<int>(keys.begin(), keys.end())) digest = digest * 31 + key;
  cout << digest << '\n';
}

// Sorted input is the worst case for a tree that is not kept balanced.
void stays_balanced() {
  long comparisons = 0;
  auto counting = [&](int a, int b) { return comparisons++, a < b; };
  set<int, decltype(counting)> keys(counting);
  for (int key = 0; key < 4096; key++) keys.insert(key);
  for (int key = 0; key < 4096; key += 2) keys.erase(key);
  comparisons = 0;
  for (int key = 0; key < 4096; key++) keys.find(key);
  cout << (comparisons < 4096 * 16) << *keys.lower_bound(10) << *keys.upper_bound(11) << *keys.rbegin() << '\n';
}

int main() {
  churn<set<int>>();
  churn<multiset<int>>();
  churn<unordered_set<int>>();
  churn<unordered_multiset<int>>();
  stays_balanced();

  map<string, int, greater<>> counts{{"b", 2}, {"a", 1}};
  counts["c"]++;
  counts.insert({"d", 4});
  counts.insert_or_assign("a", 10);
  cout << counts.insert(make_pair("b", 0)).second << counts.emplace("e", 5).second << counts.at("b") << ' ';
  for (auto it = counts.begin(); it != counts.end();) it = it->second == 4 ? counts.erase(it) : next(it);
  const auto copy = counts;
  for (const auto &[word, count] : copy) cout << word << count;
  try { copy.at("z"); } catch (const out_of_range &error) { cout << error.what() << (copy == counts) << '\n'; }
  counts = {{"only", 1}};
  cout << counts.size();
  counts = {};
  cout << counts.size();

  multimap<int, char> repeated{{2, 'x'}, {1, 'y'}, {2, 'z'}, {2, 'a'}};
  for (auto [first, last] = repeated.equal_range(2); first != last; ++first) cout << first->second;

  unordered_map<string, unique_ptr<int>> owners(100);
  owners["k"] = make_unique<int>(3);
  owners.try_emplace("k", nullptr);
  auto moved = move(owners);
  cout << *moved.at("k") << (unordered_map<int, int>{{1, 2}, {3, 4}} == unordered_map<int, int>{{3, 4}, {1, 2}}) << '\n';
}
