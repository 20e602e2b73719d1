// Arrays, classes, unions, and pointers into them.

constexpr int primes[6] = {2, 3, 5, 7};
constexpr int grid[2][3] = {{1, 2, 3}, {4}};
constexpr char padded[8] = "ab";
static_assert(primes[3] == 7 && primes[5] == 0 && grid[1][0] == 4 && grid[1][2] == 0 && padded[7] == 0);
static_assert(&primes[4] - primes == 4 && primes + 6 > primes && *(grid[0] + 2) == 3 && &primes[0] != nullptr);

struct Point {
  int x, y;
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point &operator*=(int factor) {
    x *= factor, y *= factor;
    return *this;
  }
};
constexpr Point corner = Point{1, 2} + Point{3, 4};
constexpr const int *inside = &corner.y;
constexpr const Point &alias = corner;
constexpr int Point::*coordinate = &Point::y;
static_assert(corner.x == 4 && *inside == 6 && &alias == &corner && (Point{1, 2} *= 3).y == 6);
static_assert(corner.*coordinate == 6 && coordinate != &Point::x && coordinate != nullptr);

struct Defaults {
  int first = 1;
  int second = first + 1;
  Point point = {second, first};
};
static_assert(Defaults{}.second == 2 && Defaults{5}.point.x == 6 && Defaults().point.y == 1);

class Range {
  int low, high;

public:
  constexpr Range(int low, int high) : low(low), high(high) {}
  constexpr Range(int high = 3) : Range(0, high) { this->high++; }
  constexpr Range(const Range &other) : low(other.low), high(other.high + 100) {}
  constexpr int size() const { return high - low; }
};
constexpr Range make_range() { return Range(2, 5); }
constexpr Range ranges[4] = {{1, 2}};
static_assert(Range(4).size() == 5 && make_range().size() == 3 && ranges[0].size() == 1 && ranges[3].size() == 4);
static_assert(Range(ranges[0]).size() == 101);

template <class T, int N> struct Array {
  T elements[N];
  constexpr T &operator[](int index) { return elements[index]; }
  constexpr const T &operator[](int index) const { return elements[index]; }
  constexpr const T *begin() const { return elements; }
  constexpr const T *end() const { return elements + N; }
  constexpr int size() const { return N; }
};
constexpr Array<int, 10> squares() {
  Array<int, 10> table = {};
  for (int i = 9; i >= 0; i--)
    table[i] = i * i;
  return table;
}
constexpr int sum(const Array<int, 10> &table) {
  int total = 0;
  for (int element : table)
    total += element;
  return total;
}
static_assert(squares()[7] == 49 && sum(squares()) == 285);

Array<float, 3> not_constant;
static_assert(not_constant.size() == 3);
struct Tag {};
constexpr int by_value(Tag) { return 1; }
void local_objects(Array<float, 5> parameter, Tag tag) { static_assert(parameter.size() + by_value(tag) == 6); }

constexpr bool copies_are_separate() {
  Array<Point, 2> original = {{{1, 2}, {3, 4}}}, copy = original;
  copy[1].y = 9;
  original[0] = copy[1];
  char text[] = "abc";
  text[1] = 'x';
  return original[1].y == 4 && original[0].y == 9 && copy[0].x == 1 && text[1] == 'x' && text[2] == 'c';
}
static_assert(copies_are_separate());

struct Bits {
  int small : 3;
  unsigned : 2;
  unsigned wrapped : 4;
};
constexpr int bit_fields() {
  Bits bits = {3, 15};
  bits.wrapped += 3;
  return (bits.small = 7) * 100 + bits.wrapped;
}
static_assert(bit_fields() == -98);

union Number {
  int whole;
  float real;
  constexpr Number(int whole) : whole(whole) {}
  constexpr Number(float real) : real(real) {}
};
struct Vector {
  union {
    struct { float x, y; };
    float lanes[2];
  };
  constexpr Vector(float x, float y) : x(x), y(y) {}
  constexpr Vector(float both) : lanes{both, both} {}
};
static_assert(Number(1).whole == 1 && Number(1.5f).real == 1.5f && Vector(1, 2).y == 2 && Vector(3).lanes[1] == 3);

struct Link {
  const Link *self = this;
  int value = 7;
};
constexpr Link link, links[3];
static_assert(link.self == &link && links[2].self == links + 2 && links[1].self->value == 7);

struct Holder {
  const int &held;
};
constexpr Holder holder = {primes[2]};
constexpr const int &extended = 11;
static_assert(holder.held == 5 && &holder.held == primes + 2 && extended == 11);

constexpr int sparse() {
  int huge[100000] = {1};
  huge[99999] = 2;
  return huge[0] + huge[50000] + huge[99999];
}
static_assert(sparse() == 3);
