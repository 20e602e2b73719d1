// The math library in constant expressions gives the nearest number of each type, as g++ does.
#include <math.h>
#include <stdio.h>

#define SHOW(call)                                    \
  {                                                   \
    constexpr auto value = call;                      \
    printf(#call " %La\n", (long double)value);       \
  }
#define EACH(name, ...) SHOW(__builtin_##name##f(__VA_ARGS__)) SHOW(name(__VA_ARGS__)) SHOW(name##l(__VA_ARGS__))
#define SMALL(name) EACH(name, 0.3) EACH(name, -0.0) EACH(name, -1e-20) EACH(name, 0.99999)
#define WIDE(name) SMALL(name) EACH(name, 2.5) EACH(name, -27.0)
#define POSITIVE(name) EACH(name, 1.0) EACH(name, 1.0001) EACH(name, 8.0) EACH(name, 1000.0) EACH(name, 1e30)
#define PAIRS(name) EACH(name, 2.5, 3.0) EACH(name, -7.25, 2.0) EACH(name, 0.1, -0.7) EACH(name, -3.0, -3.0)

constexpr double parts(double x) {
  int exponent = 0;
  double whole = 0;
  double fraction = frexp(x, &exponent) + 100 * modf(x, &whole);
  return fraction + 1000 * exponent + 1e6 * whole;
}

int main() {
  WIDE(sin) WIDE(cos) WIDE(tan) WIDE(atan) SMALL(asin) SMALL(acos) EACH(acos, -1.0) EACH(acos, 1.0) EACH(sin, 1e22)
  WIDE(sinh) WIDE(cosh) WIDE(tanh) WIDE(asinh) POSITIVE(acosh) SMALL(atanh) EACH(tanh, 1e30)
  WIDE(exp) WIDE(exp2) WIDE(exp10) WIDE(expm1) SMALL(log1p) POSITIVE(log) POSITIVE(log2) POSITIVE(log10)
  POSITIVE(sqrt) EACH(sqrt, -0.0) WIDE(cbrt) POSITIVE(logb) POSITIVE(ilogb)
  WIDE(ceil) WIDE(floor) WIDE(trunc) WIDE(round) WIDE(lround) WIDE(llround) WIDE(fabs)
  PAIRS(pow) PAIRS(atan2) PAIRS(hypot) PAIRS(fmod) PAIRS(remainder) PAIRS(fmin) PAIRS(fmax) PAIRS(fdim)
  PAIRS(copysign) PAIRS(nextafter) EACH(fma, 0.1, 10.0, -1.0) EACH(ldexp, 0.75, -9) EACH(scalbn, 3.0, 20)
  EACH(pow, 10.0, 23.0) EACH(pow, 4.0, 0.5) EACH(pow, -0.0, 3.0) EACH(pow, 0.0, 0.0) EACH(pow, 1.0, 1e30)
  EACH(atan2, 0.0, -0.0) EACH(atan2, -0.0, 1.0) EACH(atan2, -1.0, 0.0)
  SHOW(tgamma(6.0)) SHOW(erff(0.5f)) SHOW(erfcf(2.0f)) SHOW(parts(-10.25))
}
