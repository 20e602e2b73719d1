// A kernel that applies every math function that has something to get wrong.
#pragma once

#define FUNCTIONS(F)                                                                                             \
  F(exp, x) F(exp2, x) F(exp10, x) F(expm1, x) F(log, x) F(log2, x) F(log10, x) F(log1p, x) F(pow, x, y)         \
  F(sqrt, x) F(rsqrt, x) F(cbrt, x) F(rcbrt, x) F(hypot, x, y) F(rhypot, x, y)                                   \
  F(norm3d, x, y, z) F(rnorm3d, x, y, z) F(norm4d, x, y, z, w) F(rnorm4d, x, y, z, w)                            \
  F(sin, x) F(cos, x) F(tan, x) F(sinpi, x) F(cospi, x) F(asin, x) F(acos, x) F(atan, x) F(atan2, x, y)          \
  F(sinh, x) F(cosh, x) F(tanh, x) F(asinh, x) F(acosh, x) F(atanh, x)                                           \
  F(erf, x) F(erfc, x) F(erfcx, x) F(erfinv, x) F(erfcinv, x) F(normcdf, x) F(normcdfinv, x)                     \
  F(lgamma, x) F(tgamma, x) F(j0, x) F(j1, x) F(jn, 5, x) F(y0, x) F(y1, x) F(yn, 5, x)                          \
  F(cyl_bessel_i0, x) F(cyl_bessel_i1, x)                                                                        \
  F(fmod, x, y) F(remainder, x, y) F(fmin, x, y) F(fmax, x, y) F(round, x) F(rint, x) F(lrint, x) F(llround, x)

#define NAME(name, ...) #name,
const char *const NAMES[] = {FUNCTIONS(NAME)};
const int FUNCTION_COUNT = sizeof NAMES / sizeof *NAMES;

template <class T> struct Operands { T x, y, z, w; };

template <class T> __global__ void apply(const Operands<T> *operands, T *results, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, function = 0;
  if (i >= count) return;
  auto [x, y, z, w] = operands[i];
#define APPLY(name, ...)                                                                            \
  if constexpr (sizeof(T) == sizeof(float)) results[function++ * count + i] = name##f(__VA_ARGS__); \
  else results[function++ * count + i] = name(__VA_ARGS__);
  FUNCTIONS(APPLY)
}

template __global__ void apply(const Operands<float> *, float *, int);
template __global__ void apply(const Operands<double> *, double *, int);
