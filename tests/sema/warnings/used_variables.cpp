// A local is not reported if it is mentioned at all, is marked, or may be there for its effects.
// JUDGE: clang
// FLAGS: -Wall
struct Guard { ~Guard(); };
struct Announces { Announces(); };
struct Point { int x, y; };
struct Proxy { int &target; void operator=(int); };
int next();

template <class T> int branches() {
  int only_if_small = next();
  if constexpr (sizeof(T) == 1) return only_if_small;
  return 0;
}

int right(int parameter) {
  [[maybe_unused]] int marked;
  int marked_for_gcc __attribute__((unused));
  int cast_away, measured, typed = 0;
  (void)cast_away;
  const int length = 2, captured = 3;
  decltype(typed) items[length] = {sizeof measured, [] { return captured; }()};
  Guard guard;
  const Guard &extended = Guard();
  Announces announces, several[2];
  auto [x, y] = Point{};
  int &target = items[0], chained;
  target = chained = 1;
  Proxy proxy{items[0]};
  proxy = 2;
  try {
    next();
  } catch (int caught) {
  }
  int forgotten;  // warning: 'forgotten'
  return items[1] + x + branches<int>();
}
