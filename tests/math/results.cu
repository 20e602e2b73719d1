// Prints each math function's results in a kernel, a line each: the name, the size, four operands and the result.
// A function ignores the operands that it has no use for. The argument is the number of random operands.
#include <cfloat>

#include "apply.cuh"

const double SPECIALS[] = {0, -0.0, 1, -1, 2, -2, 0.5, -0.5, 3, 10, 89, -100, 710, -740, 1e22, M_PI, 2.404825557695773,
                           1e-40, -1e-310, FLT_MIN, DBL_MIN, FLT_MAX, -DBL_MAX, INFINITY, -INFINITY, NAN};
const int SPECIAL_COUNT = sizeof SPECIALS / sizeof *SPECIALS;

unsigned long long random_bits() {
  static unsigned long long state = 1;
  state = state * 6364136223846793005 + 1442695040888963407;
  return state ^ state >> 29;
}

// From -1 to 1, with all digits in use.
double random_fraction() { return ldexp((long long)random_bits(), -63); }

template <class T> T random_operand() {
  const int range = sizeof(T) == 4 ? 150 : 1075;
  double fraction = random_fraction();
  switch (random_bits() % 8) {
  case 0: return ldexp(fraction, random_bits() % (2 * range) - range);
  case 1: return ldexp(fraction, random_bits() % 60 - 30);
  case 2: return 1 + ldexp(fraction, -(random_bits() % 24));
  case 3: return rint(fraction * 40) / 2;
  case 4: return fraction * range * 0.7;
  case 5: return fraction * 30;
  case 6: return fraction * 8;
  default: return fraction * 1.2;
  }
}

template <class T> void print_results(int random_count) {
  int count = SPECIAL_COUNT * SPECIAL_COUNT + random_count;
  Operands<T> *operands;
  T *results;
  cudaMallocManaged(&operands, count * sizeof *operands);
  cudaMallocManaged(&results, FUNCTION_COUNT * count * sizeof *results);
  for (int i = 0; i < count; i++) {
    operands[i] = {random_operand<T>(), random_operand<T>(), random_operand<T>(), random_operand<T>()};
    if (i >= SPECIAL_COUNT * SPECIAL_COUNT) continue;
    operands[i].x = SPECIALS[i / SPECIAL_COUNT];
    operands[i].y = SPECIALS[i % SPECIAL_COUNT];
  }

  apply<<<(count + 63) / 64, 64>>>(operands, results, count);
  if (cudaDeviceSynchronize() != cudaSuccess) exit(1);
  for (int i = 0; i < FUNCTION_COUNT * count; i++) {
    auto [x, y, z, w] = operands[i % count];
    printf("%s %zu %a %a %a %a %a\n", NAMES[i / count], sizeof(T), x, y, z, w, results[i]);
  }
}

int main(int, char **arguments) {
  print_results<float>(atoi(arguments[1]));
  print_results<double>(atoi(arguments[1]));
}
