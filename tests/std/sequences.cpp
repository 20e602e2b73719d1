// vector, array, deque, list and the adaptors.
#include <array>
#include <deque>
#include <iostream>
#include <list>
#include <memory>
#include <queue>
#include <stack>
#include <string>
#include <vector>

using namespace std;

template <class Range> void show(const Range &range) {
  for (const auto &item : range) cout << item << ' ';
  cout << "(" << range.size() << ")\n";
}

// The same arbitrary changes, with items that own memory.
template <class Sequence> void churn() {
  Sequence items{"a", "b"};
  unsigned state = 1;
  for (int step = 0; step < 400; step++) {
    state = state * 1103515245 + 12345;
    auto place = next(items.begin(), (state >> 8) % (items.size() + 1));
    switch (state >> 29) {
    case 0: case 1: items.push_back(string(16, '.') + to_string(step)); break;
    case 2: case 3: items.insert(place, items.empty() ? "e" : items.back()); break;
    case 4: if (place != items.end()) items.erase(place); break;
    case 5: if (items.size() > 25) items.erase(items.begin(), place); break;
    case 6: items.resize(items.size() / 8 * 7 + 2, "r"); break;
    default: { Sequence copy = items; items = move(copy); }
    }
  }
  show(items);
  cout << *items.rbegin() << (items == items) << (items < Sequence{"z"}) << '\n';
}

struct alignas(64) Wide { char byte; };
struct Tree { vector<Tree> children; };

void vectors() {
  vector<int> numbers(3, 7);
  for (int i = 0; i < 10; i++) numbers.push_back(numbers[0] + i), cout << numbers.capacity() << ' ';
  numbers.insert(numbers.begin() + 1, {1, 2, 3});
  numbers.insert(numbers.end() - 1, 2, numbers[1]);
  show(numbers);
  numbers.assign(2, 9);
  show(vector<double>(numbers.crbegin(), numbers.crend()));
  show(vector<bool>(3, true));
  try { numbers.at(2); } catch (const out_of_range &) { cout << "out of range\n"; }
  try { vector<int> huge(-1); } catch (const length_error &error) { cout << error.what() << '\n'; }

  vector<unique_ptr<int>> owners(2);
  owners.insert(owners.begin(), make_unique<int>(4));
  vector<Wide> wide(3);
  Tree tree{{Tree{}, Tree{}}};
  cout << *owners[0] << size_t(wide.data()) % 64 << tree.children.size() << (numbers.begin() < numbers.cend()) << '\n';
}

void others() {
  constexpr array fixed{1, 2, 3};
  static_assert(fixed.back() == 3 && get<1>(fixed) == 2);
  auto [x, y, z] = fixed;
  show(array<int, 4>{z, y, x});

  list<int> chain{5, 3, 9, 3, 1, 8}, more{4, 4};
  chain.sort();
  chain.merge(more);
  chain.unique();
  chain.remove(8);
  chain.reverse();
  show(chain);

  priority_queue<int, vector<int>, greater<int>> heap(chain.begin(), chain.end());
  queue<int> line;
  stack<int> pile;
  for (heap.push(6); !heap.empty(); heap.pop()) line.push(heap.top());
  for (; !line.empty(); line.pop()) pile.push(line.front());
  for (; !pile.empty(); pile.pop()) cout << pile.top();
  cout << '\n';
}

int main() {
  churn<vector<string>>();
  churn<deque<string>>();
  churn<list<string>>();
  vectors();
  others();
}
