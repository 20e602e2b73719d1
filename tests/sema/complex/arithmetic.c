// Complex arithmetic, conversions and parts, for each type of part.
// JUDGE: clang
// LIBRARIES: -lm
#include <complex.h>
#include <stdio.h>

#define SHOW(...) printf("%s = %La %La\n", #__VA_ARGS__, (long double)__real__(__VA_ARGS__), (long double)__imag__(__VA_ARGS__))

#define EXERCISE(T, name)                                            \
  static _Complex T twice_##name(_Complex T z) { return z + z; }     \
  static void exercise_##name(T a, T b) {                            \
    _Complex T z = a + b * 1i, w = b - 3i, copy;                     \
    SHOW(z + w); SHOW(z - w); SHOW(z * w); SHOW(z / w); SHOW(w / z); \
    SHOW(z + a); SHOW(a - z); SHOW(z * a); SHOW(z / b);              \
    SHOW(-z); SHOW(~z); SHOW(twice_##name(z));                       \
    SHOW(a > b ? z : a); SHOW((_Complex float)z); SHOW((int)z);      \
    printf("%d %d %d %d\n", z == w, z != w, !z, z == a + b * 1i);    \
    copy = z, copy *= w, copy -= 1, copy++, __imag__ copy += 2;      \
    SHOW(copy);                                                      \
    a += z;                                                          \
    SHOW(a);                                                         \
  }

EXERCISE(float, float)
EXERCISE(double, double)
EXERCISE(long double, long_double)
EXERCISE(int, int)

static const double complex table[] = {1, 2.5 - I, (1 + 2 * I) * (3 + 4 * I), (2 + 2 * I) / (1 - I)};

int main(void) {
  exercise_float(7.3f, -2.1f);
  exercise_double(0.7, 5.9);
  exercise_long_double(1.1L, 3);
  exercise_int(70, 4);
  for (int index = 0; index < 4; ++index) SHOW(table[index]);
  volatile double complex z = __builtin_complex(3.0, 4.0);
  printf("%g %g %g %zu\n", cabs(z), creal(csqrt(z)), __builtin_carg(z), sizeof z);
}
