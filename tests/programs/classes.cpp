// Constructors, references, static initialisation and allocation in C++.
extern "C" int printf(const char *format, ...);

struct Traced {
  int value;
  Traced *self = this;
  Traced(int value) : value(value) { printf("make %d\n", value); }
  Traced() : Traced(-1) {}
  Traced(const Traced &other) : value(other.value + 100) { printf("copy %d\n", other.value); }
  bool is_in_place() const { return self == this; }
};

struct Settings {
  int width = 4;
  int area = width * width;
  const int &limit;
};

struct Limits {
  static const int low = 1, high = 9;
};

struct Fields {
  int first, second;
  int Fields::*chosen;
};

int twice(int value) { return 2 * value; }

template <class T> struct Counter {
  static inline int size = twice(sizeof(T));
};

Traced global(1);
Traced several[3] = {2};
const int &bound = 6 * 7;
Fields fields;

Traced make(int value) { return Traced(value); }
int take(Traced traced) { return traced.value * traced.is_in_place(); }
int &larger(int &left, int &right) { return left > right ? left : right; }

int once(int seed) {
  static Traced kept(seed);
  return kept.value;
}

int main() {
  Traced made = make(10);
  printf("%d %d\n", made.is_in_place(), several[2].is_in_place());
  printf("%d\n", take(made));
  printf("%d\n", take(make(11)));
  printf("%d\n", once(20));
  printf("%d %d\n", once(21), Counter<short>::size);

  Settings settings{5, 3, bound};
  printf("%d %d\n", settings.area, settings.limit);
  struct Square { int side = 4, area = side * side; } square{6};
  printf("%d %d\n", square.area, square.side > 5 ? Limits::low : Limits::high);

  int left = 1, right = 2;
  larger(left, right) += 5;
  ++(left = 3);
  printf("%d %d\n", left, right);

  printf("%d\n", fields.chosen == nullptr);
  fields.chosen = &Fields::first;
  fields.*fields.chosen = 8;
  printf("%d %d\n", fields.first, bool(fields.chosen));

  int *numbers = new int[right]{1, 2};
  Traced *objects = new Traced[left - 2];
  Traced *single = new Traced(30);
  printf("%d %d %d %d\n", numbers[1], numbers[6], objects[1].is_in_place(), single->value);
  delete[] numbers;
  delete[] objects;
  delete single;

  int total = 0;
  const int list[] = {1, 2, 3};
  for (int item : list) total += item;
  while (int rest = total--) left += rest;
  printf("%d\n", left);
}
