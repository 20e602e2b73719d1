// Prints complex arithmetic on awkward operands. With the vendors' headers it must print the same.
#ifdef AMD
#include <hip/hip_complex.h>
#define V(name) hip##name
#define MAKE(name) make_hip##name
#else
#include <cuComplex.h>
#define V(name) cu##name
#define MAKE(name) make_cu##name
#endif

#include <stdio.h>

// The sign of a NaN depends on the order of operands, which a compiler may choose.
void show(double x) { printf("%a ", x == x ? x : NAN); }
template <class Complex> void show(Complex z) { show((double)z.x), show((double)z.y); }

#define SHOW_ALL(Complex, suffix)                                                                \
  {                                                                                              \
    V(Complex) a = MAKE(Complex)(x, y), b = MAKE(Complex)(z, 0.3 * x);                           \
    show(V(Cadd##suffix)(a, b)), show(V(Csub##suffix)(a, b)), show(V(Cmul##suffix)(a, b));       \
    show(V(Cdiv##suffix)(a, b)), show(V(Cfma##suffix)(a, b, a)), show(V(Conj##suffix)(a));       \
    show((double)V(Cabs##suffix)(a)), show((double)V(Creal##suffix)(a) - V(Cimag##suffix)(b));   \
  }

int main() {
  const double values[] = {0, -0.0, 1.1, -2.7, 1e-30, 3e30, -1e200, INFINITY, NAN};
  for (double x : values)
    for (double y : values)
      for (double z : values) {
        SHOW_ALL(FloatComplex, f)
        SHOW_ALL(DoubleComplex, )
        show(V(ComplexFloatToDouble)(V(ComplexDoubleToFloat)(MAKE(DoubleComplex)(x, y)))), show(MAKE(Complex)(y, z));
        puts("");
      }
}
