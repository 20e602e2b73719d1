// pair, tuple, optional, function and the smart pointers.
#include <functional>
#include <iostream>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>

using namespace std;

struct Noisy : enable_shared_from_this<Noisy> {
  string name;
  Noisy(string name) : name(move(name)) { cout << '+' << this->name << ' '; }
  virtual ~Noisy() { cout << '-' << name << ' '; }
  int add(int x) const { return x + name.size(); }
};
struct Louder : Noisy { using Noisy::Noisy; };

void tuples() {
  pair p{1, string("one")};
  pair<long, string> wider = p;
  auto [number, word] = wider;
  cout << number << word << (p < make_pair(1, string("two"))) << (p != p) << '\n';

  tuple<int, string, double> t{2, "two", 2.5};
  double fraction;
  tie(ignore, word, fraction) = t;
  tie(number, word) = make_pair(7, word + '!');
  auto &[a, b, c] = t;
  a++;
  cout << number << word << fraction << get<0>(t) << get<string>(t) << (t > make_tuple(3, "t", 9)) << '\n';
  apply([](const auto &...all) { (cout << ... << all) << '\n'; }, tuple_cat(t, p, make_tuple('x')));
  get<0>(make_tuple(ref(a))) = 40;
  tuple<unique_ptr<int>> owner(make_unique<int>(a));
  auto moved = move(owner);
  cout << *get<0>(moved) << !get<0>(owner) << make_index_sequence<37>::size() << '\n';
}

void optionals() {
  constexpr optional<int> none, three = 3;
  static_assert(none < three && three == 3 && none == nullopt && none.value_or(4) == 4);
  optional<string> text = "text", other;
  swap(text, other);
  cout << text.has_value() << *other << other->size() << text.emplace(2, 'z') << (text > other) << '\n';
  text = nullopt;
  try { text.value(); } catch (const bad_optional_access &error) { cout << error.what() << '\n'; }
}

void functions() {
  Noisy object("abc");
  function<int(int)> f = [count = 0](int x) mutable { return x + count++; }, empty;
  f(0);
  auto copy = f;
  cout << f(10) << f(10) << copy(10) << bool(empty) << (empty == nullptr) << ' ';
  f = bind(&Noisy::add, &object, bind(multiplies<int>(), placeholders::_1, 2));
  function<int(const Noisy &, int)> method = &Noisy::add;
  function<void()> discards = [] { return 1; };
  discards();
  cout << f(5) << method(object, 1) << invoke(&Noisy::name, ref(object)) << mem_fn(&Noisy::add)(object, 2) << ' ';
  try { empty(1); } catch (const bad_function_call &error) { cout << error.what() << '\n'; }
}

void pointers() {
  unique_ptr<Noisy> one = make_unique<Louder>("one");
  one = make_unique<Louder>("two");
  auto zeros = make_unique<int[]>(3);
  unique_ptr<int, void (*)(int *)> custom(&zeros[2], [](int *item) { cout << "custom" << *item << ' '; });
  weak_ptr<Noisy> watcher;
  {
    shared_ptr<Noisy> shared = move(one), again = shared->shared_from_this();
    watcher = again;
    cout << (one == nullptr) << shared.use_count() << (watcher.lock() == again) << ' ';
    cout << dynamic_pointer_cast<Louder>(shared)->name << ' ';
    shared.reset(new Noisy("three"));
    static_assert(is_constructible_v<shared_ptr<int>, nullptr_t, void (*)(int *)>);
    shared_ptr<void> erased = make_shared<Noisy>("four");
  }
  cout << watcher.expired() << '\n';
}

int main() {
  tuples();
  optionals();
  functions();
  pointers();
}
