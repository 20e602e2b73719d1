// The operators of GNU vectors work on each element, and a scalar stands for a vector full of it.
#include <cstdio>
#include <typeinfo>

template <class T, int N> struct Of { typedef T type __attribute__((vector_size(N * sizeof(T)))); };
using Ints = int __attribute__((vector_size(16)));
using Floats = Of<float, 4>::type;
using Bytes = Of<unsigned char, 8>::type;
using Doubles = Of<double, 4>::type;

template <class V> void show(const char *text, V vector) {
  std::printf("%s =", text);
  for (unsigned index = 0; index < sizeof vector / sizeof vector[0]; ++index) std::printf(" %g", double(vector[index]));
  std::printf("\n");
}
#define SHOW(...) show(#__VA_ARGS__, __VA_ARGS__)

Ints table[] = {{1, 2, 3}, {}};
struct Holder { char tag; Doubles wide; } holder = {1, {0.5, 1.5}};
constexpr Floats fixed = {1, 2, 3, 4};
static_assert(fixed[2] == 3 && sizeof(Holder) == 64);

int main() {
  Ints a = {7, -8, 9, 100}, b = table[0] + 1;
  Floats x = fixed / 4;
  Bytes bytes = {200, 100, 3};
  SHOW(a + b * 2 - a / b + a % b);
  SHOW((a << b ^ a >> 1) | (~b & -a));
  SHOW(1 - x * x);
  SHOW(bytes + bytes);
  SHOW(bytes >> 1 > 60);
  SHOW(a < b ? x : -x);
  SHOW(x >= 0.5f ? 1 : 2);
  SHOW(!table[0] || (a < 0 && b));
  SHOW((Ints)x);
  SHOW(__builtin_convertvector(a, Doubles) + holder.wide);
  SHOW(__builtin_shufflevector(a, b, 7, 0));
  SHOW(__builtin_shuffle(x, b));
  SHOW(__builtin_shuffle(a, b, Ints{0, 5, 10, 15}));
  a[1] = 3, a += b, a <<= 1;
  SHOW(a++);
  SHOW(--a);
  std::printf("%lx %s\n", (long)bytes, typeid(void(Floats, Floats *, Bytes)).name());
}
