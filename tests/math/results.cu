// Prints each math function's results in a kernel, a line each: the name, the size, four operands and the result.
// A function ignores the operands that it has no use for. The argument is the number of random operands.
#include <cfloat>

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

template <class T> struct Case { T x, y, z, w, result; };

template <class T, class Function> __global__ void apply(Case<T> *cases, int count, Function function) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) cases[i].result = function(cases[i].x, cases[i].y, cases[i].z, cases[i].w);
}

template <class T> struct Cases {
  Case<T> *cases;
  int count;

  explicit Cases(int random) : count(SPECIAL_COUNT * SPECIAL_COUNT + random) {
    cudaMallocManaged(&cases, count * sizeof *cases);
    for (int i = 0; i < count; i++) {
      cases[i] = {random_operand<T>(), random_operand<T>(), random_operand<T>(), random_operand<T>()};
      if (i < random) continue;
      cases[i].x = SPECIALS[(i - random) / SPECIAL_COUNT];
      cases[i].y = SPECIALS[(i - random) % SPECIAL_COUNT];
    }
  }

  template <class Function> void run(const char *name, Function function) {
    apply<<<(count + 63) / 64, 64>>>(cases, count, function);
    print(name);
  }

  __attribute__((noinline)) void print(const char *name) {
    if (cudaDeviceSynchronize() != cudaSuccess) exit(1);
    for (Case<T> *at = cases; at < cases + count; at++)
      printf("%s %d %a %a %a %a %a\n", name, (int)sizeof(T), at->x, at->y, at->z, at->w, at->result);
  }
};

#define RUN(name, ...)                                                                                          \
  singles.run(#name, [] __device__(float x, float y, float z, float w) { return name##f(__VA_ARGS__); });       \
  doubles.run(#name, [] __device__(double x, double y, double z, double w) { return name(__VA_ARGS__); });

int main(int, char **arguments) {
  Cases<float> singles(atoi(arguments[1]));
  Cases<double> doubles(atoi(arguments[1]));
  RUN(exp, x) RUN(exp2, x) RUN(exp10, x) RUN(expm1, x) RUN(log, x) RUN(log2, x) RUN(log10, x) RUN(log1p, x)
  RUN(pow, x, y) RUN(sqrt, x) RUN(rsqrt, x) RUN(cbrt, x) RUN(rcbrt, x) RUN(hypot, x, y) RUN(rhypot, x, y)
  RUN(norm3d, x, y, z) RUN(rnorm3d, x, y, z) RUN(norm4d, x, y, z, w) RUN(rnorm4d, x, y, z, w)
  RUN(sin, x) RUN(cos, x) RUN(tan, x) RUN(sinpi, x) RUN(cospi, x) RUN(asin, x) RUN(acos, x) RUN(atan, x) RUN(atan2, x, y)
  RUN(sinh, x) RUN(cosh, x) RUN(tanh, x) RUN(asinh, x) RUN(acosh, x) RUN(atanh, x)
  RUN(erf, x) RUN(erfc, x) RUN(erfcx, x) RUN(erfinv, x) RUN(erfcinv, x) RUN(normcdf, x) RUN(normcdfinv, x)
  RUN(lgamma, x) RUN(tgamma, x) RUN(j0, x) RUN(j1, x) RUN(jn, 5, x) RUN(y0, x) RUN(y1, x) RUN(yn, 5, x)
  RUN(cyl_bessel_i0, x) RUN(cyl_bessel_i1, x)
  RUN(fmod, x, y) RUN(remainder, x, y) RUN(fmin, x, y) RUN(fmax, x, y)
  RUN(round, x) RUN(rint, x) RUN(lrint, x) RUN(llround, x)
}
