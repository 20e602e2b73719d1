// Reads the file that results.cu printed, and compares each result with libquadmath's. Prints a table of the greatest
// errors, and fails if one is beyond the limit in CUDA's programming guide. Build it with g++ and -lquadmath.
#include <quadmath.h>

#include <cmath>
#include <cstdio>
#include <cstring>
#include <iterator>

typedef __float128 Quad;

const Quad INFINITE = INFINITY;

Quad length(Quad x, Quad y, Quad z = 0, Quad w = 0) { return hypotq(hypotq(x, y), hypotq(z, w)); }

Quad sine_of_half_turns(Quad x) {
  return finiteq(x) && x == rintq(x) ? copysignq(0, x) : sinq(M_PIq * fmodq(x, 2));
}

Quad cosine_of_half_turns(Quad x) { return fabsq(fmodq(x, 1)) == 0.5 ? 0 : cosq(M_PIq * fmodq(x, 2)); }

Quad scaled_erfc(Quad x) {
  if (!(x > 100)) return expq(x * x) * erfcq(x);
  Quad sum = 1;
  for (int k = 10; k > 0; k--) sum = 1 - sum * (2 * k - 1) / (2 * x * x);
  return sum * M_2_SQRTPIq / 2 / x;
}

// These two use Newton's method.
Quad inverse_erfc(Quad y) {
  if (y > 1) return -inverse_erfc(2 - y);
  if (y == 0 || y == 1) return y == 0 ? INFINITE : 0;
  Quad x = sqrtq(-logq(y));
  for (int step = 0; step < 8; step++) x += logq(erfcq(x) / y) * scaled_erfc(x) / M_2_SQRTPIq;
  return x;
}

Quad inverse_erf(Quad y) {
  if (fabsq(y) > 1e-5) return copysignq(inverse_erfc(1 - fabsq(y)), y);
  Quad x = y / M_2_SQRTPIq;
  return copysignq(x - (erfq(x) - y) / M_2_SQRTPIq, y);
}

Quad bessel_i(int order, Quad x) {
  Quad term = order == 0 ? 1 : x / 2, sum = term;
  for (int k = 1; fabsq(term) > fabsq(sum) * 1e-30 && fabsq(sum) < 1e400Q; k++)
    sum += term *= x * x / (4 * k * (k + order));
  return sum;
}

// A number beats a NaN, and -0 is less than +0.
Quad lesser(Quad x, Quad y) { return isnanq(x) || y < x || (y == x && signbitq(y)) ? y : x; }

// As PTX converts.
Quad clamped_to_long(Quad x) { return x >= 0x1p63 ? 0x1p63 - (Quad)1 : x > -0x1p63 ? x + 0 : -0x1p63; }

enum class Measure {
  Ulps,
  // In ulps below 8. From there on the guide limits the absolute error.
  Bessel,
  // The guide limits only the absolute error, or the relative one for a large result.
  Absolute,
  // The guide exempts the negative arguments among which its zeros lie.
  LogGamma,
};

struct Function {
  const char *name;
  int limits[2];
  Quad (*exact)(Quad x, Quad y, Quad z, Quad w);
  Measure measure;
  double errors[2];
};

#define EXACT(expression) [](Quad x, Quad y, Quad z, Quad w) -> Quad { return expression; }

Function FUNCTIONS[] = {
    {"exp", {2, 1}, EXACT(expq(x))},
    {"exp2", {2, 1}, EXACT(exp2q(x))},
    {"exp10", {2, 1}, EXACT(powq(10, x))},
    {"expm1", {1, 1}, EXACT(expm1q(x))},
    {"log", {1, 1}, EXACT(logq(x))},
    {"log2", {1, 1}, EXACT(log2q(x))},
    {"log10", {2, 1}, EXACT(log10q(x))},
    {"log1p", {1, 1}, EXACT(log1pq(x))},
    {"pow", {4, 2}, EXACT(powq(x, y))},
    {"sqrt", {0, 0}, EXACT(sqrtq(x))},
    {"rsqrt", {2, 1}, EXACT(1 / sqrtq(x))},
    {"cbrt", {1, 1}, EXACT(cbrtq(x))},
    {"rcbrt", {1, 1}, EXACT(1 / cbrtq(x))},
    {"hypot", {3, 2}, EXACT(length(x, y))},
    {"rhypot", {2, 1}, EXACT(1 / length(x, y))},
    {"norm3d", {3, 2}, EXACT(length(x, y, z))},
    {"rnorm3d", {2, 1}, EXACT(1 / length(x, y, z))},
    {"norm4d", {3, 2}, EXACT(length(x, y, z, w))},
    {"rnorm4d", {2, 1}, EXACT(1 / length(x, y, z, w))},
    {"sin", {2, 2}, EXACT(sinq(x))},
    {"cos", {2, 2}, EXACT(cosq(x))},
    {"tan", {4, 2}, EXACT(tanq(x))},
    {"sinpi", {1, 2}, EXACT(sine_of_half_turns(x))},
    {"cospi", {1, 2}, EXACT(cosine_of_half_turns(x))},
    {"asin", {2, 2}, EXACT(asinq(x))},
    {"acos", {2, 2}, EXACT(acosq(x))},
    {"atan", {2, 2}, EXACT(atanq(x))},
    {"atan2", {3, 2}, EXACT(atan2q(x, y))},
    {"sinh", {3, 2}, EXACT(sinhq(x))},
    {"cosh", {2, 1}, EXACT(coshq(x))},
    {"tanh", {2, 1}, EXACT(tanhq(x))},
    {"asinh", {3, 3}, EXACT(asinhq(x))},
    {"acosh", {4, 3}, EXACT(acoshq(x))},
    {"atanh", {3, 2}, EXACT(atanhq(x))},
    {"erf", {2, 2}, EXACT(erfq(x))},
    {"erfc", {4, 5}, EXACT(erfcq(x))},
    {"erfcx", {4, 4}, EXACT(scaled_erfc(x))},
    {"erfinv", {2, 5}, EXACT(inverse_erf(x))},
    {"erfcinv", {4, 6}, EXACT(inverse_erfc(x))},
    {"normcdf", {5, 5}, EXACT(erfcq(-x * M_SQRT1_2q) / 2)},
    {"normcdfinv", {5, 8}, EXACT(0 - M_SQRT2q * inverse_erfc(2 * x))},
    {"lgamma", {6, 4}, EXACT(lgammaq(x)), Measure::LogGamma},
    {"tgamma", {5, 10}, EXACT(tgammaq(x))},
    {"j0", {9, 7}, EXACT(j0q(x)), Measure::Bessel},
    {"j1", {9, 7}, EXACT(j1q(x)), Measure::Bessel},
    {"jn", {0, 0}, EXACT(jnq(5, x)), Measure::Absolute},
    {"y0", {9, 7}, EXACT(y0q(x)), Measure::Bessel},
    {"y1", {9, 7}, EXACT(y1q(x)), Measure::Bessel},
    {"yn", {0, 0}, EXACT(ynq(5, x)), Measure::Absolute},
    {"cyl_bessel_i0", {6, 6}, EXACT(isinfq(x) ? INFINITE : x * 0 + bessel_i(0, x))},
    {"cyl_bessel_i1", {6, 6}, EXACT(bessel_i(1, x))},
    {"fmod", {0, 0}, EXACT(fmodq(x, y))},
    {"remainder", {0, 0}, EXACT(remainderq(x, y))},
    {"fmin", {0, 0}, EXACT(lesser(x, y))},
    {"fmax", {0, 0}, EXACT(-lesser(-x, -y))},
    {"round", {0, 0}, EXACT(roundq(x))},
    {"rint", {0, 0}, EXACT(rintq(x))},
    {"lrint", {0, 0}, EXACT(clamped_to_long(rintq(x)))},
    {"llround", {0, 0}, EXACT(clamped_to_long(roundq(x)))},
};

// The guide's measure: how many numbers of the type lie between a result and the correctly rounded one.
template <class T, class Bits> double ulps(T result, Quad exact) {
  T rounded = exact;
  if (std::isnan(result) || std::isnan(rounded)) return std::isnan(result) && std::isnan(rounded) ? 0 : INFINITY;
  bool is_special = exact == 0 || isinfq(exact);
  if (std::signbit(result) != std::signbit(rounded) || (is_special && result != rounded)) return INFINITY;
  Bits ours, theirs;
  memcpy(&ours, &result, sizeof ours), memcpy(&theirs, &rounded, sizeof theirs);
  return ours > theirs ? ours - theirs : theirs - ours;
}

double error_of(const Function &function, bool is_double, const double *operands, double result) {
  double x = operands[0];
  Quad exact = function.exact(x, operands[1], operands[2], operands[3]);
  double error = is_double ? ulps<double, long>(result, exact) : ulps<float, int>(result, exact);
  if (function.measure == Measure::LogGamma && x > -23.0001 && x < -2.2637) return 0;
  if (function.measure == Measure::Absolute || (function.measure == Measure::Bessel && fabs(x) >= 8)) {
    bool is_close = fabsq(result - exact) <= (is_double ? 5e-12 : 2.2e-6) * fmaxq(1, fabsq(exact));
    return error == 0 || (is_close && finiteq(exact)) ? 0 : INFINITY;
  }
  return error;
}

int main(int, char **arguments) {
  FILE *file = fopen(arguments[1], "r");
  for (Function &function : FUNCTIONS) function.errors[0] = function.errors[1] = -1;
  Function *function = FUNCTIONS;
  char name[20];
  int size, status = 0;
  double operands[4], result;
  while (fscanf(file, "%19s %d %lf %lf %lf %lf %lf", name, &size, operands, operands + 1, operands + 2, operands + 3,
                &result) == 7) {
    if (strcmp(function->name, name) != 0) function = function + 1 == std::end(FUNCTIONS) ? FUNCTIONS : function + 1;
    if (strcmp(function->name, name) != 0) return 2;
    bool is_double = size == sizeof(double);
    double error = error_of(*function, is_double, operands, result);
    if (error <= function->errors[is_double]) continue;
    function->errors[is_double] = error;
    if (error <= function->limits[is_double]) continue;
    fprintf(stderr, "%s%s(%.17g, %.17g) = %.17g is %g ulp out\n", name, is_double ? "" : "f", operands[0], operands[1],
            result, error);
    status = 1;
  }
  for (const Function &function : FUNCTIONS) {
    printf("| `%s` | %g | %d | %g | %d |\n", function.name, function.errors[0], function.limits[0], function.errors[1],
           function.limits[1]);
    if (function.errors[0] < 0 || function.errors[1] < 0) status = 1;
  }
  return status;
}
