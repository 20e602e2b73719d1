// Calls, statements and local variables.

constexpr int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static_assert(fibonacci(15) == 610);

constexpr int depth(int n) { return n ? 1 + depth(n - 1) : 0; }
static_assert(depth(500) == 500);

constexpr int loops() {
  int sum = 0;
  for (int i = 0; i < 10; i++) {
    if (i % 2)
      continue;
    if (int square = i * i; square > 40)
      break;
    else
      sum += square;
  }
  int left = 3;
  while (int next = left--)
    sum += next;
  do
    sum *= 2;
  while (false);
  for (;;)
    return sum;
}
static_assert(loops() == 124);

constexpr int classify(int n) {
  int result = 0;
  switch (n) {
  case 1:
    result += 1;
  default:
    result += 10;
    break;
  case 2: {
    return 2;
  }
  case 5 ... 7:
    result = 57;
  }
  return result;
}
static_assert(classify(1) == 11 && classify(2) == 2 && classify(3) == 10 && classify(6) == 57);

constexpr int duff(int count) {
  int copied = 0, rounds = (count + 2) / 3;
  switch (count % 3) {
  case 0:
    do {
      copied++;
    case 2:
      copied++;
    case 1:
      copied++;
    } while (--rounds > 0);
  }
  return copied;
}
static_assert(duff(6) == 6 && duff(7) == 7 && duff(8) == 8);

constexpr bool updates() {
  char small = 127;
  unsigned char byte = 200;
  float real = 1;
  int whole = 7;
  small++, byte += 100, real--, whole *= 1.5, whole <<= 1;
  ++(whole -= 1);
  int before = whole--;
  return small == -128 && byte == 44 && real == 0 && before == 20 && whole == 19;
}
static_assert(updates());

template <class T> constexpr void swap(T &a, T &b) {
  T old = a;
  a = b;
  b = old;
}
template <class T> constexpr const T &larger(const T &a, const T &b) { return a < b ? b : a; }
constexpr int references() {
  int a = 1, b = 2;
  swap(a, b);
  (a > b ? a : b) += 10;
  const int &temporary = a + b;
  return larger(temporary, 3) * 10 + b;
}
static_assert(references() == 131 && larger(1, 2) == 2);

constexpr int twice(int x, int factor = 2) { return x * factor; }
constexpr int apply(int (*function)(int), int x) { return function(x); }
constexpr int first(int x, ...) { return x; }
static_assert(twice(4) == 8 && apply(fibonacci, 6) == 8 && first(1, 2.0) == 1);

constexpr int length(const char *text) {
  const char *end = text;
  while (*end)
    ++end;
  return end - text;
}
static_assert(length("hello") == 5 && "abc"[1] == 'b' && L"wide"[3] == L'e' && u"\xffff"[0] == 65535);
static_assert("\xff"[0] == -1 && *("abc" + 3) == 0);
