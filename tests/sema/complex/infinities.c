// Annex G: a product or a quotient keeps an infinity, and a large divisor does not overflow.
#include <complex.h>
#include <math.h>
#include <stdio.h>

static void show(double _Complex z) { printf("%d %d %g\n", !!isinf(__real__ z), !!isinf(__imag__ z), isnan(__real__ z) ? 0 : __real__ z); }

int main(void) {
  volatile double _Complex infinite = CMPLX(INFINITY, NAN), one = 1 + 1i, zero = 0;
  volatile double _Complex huge = 1e308 + 1e308i;
  show(infinite * one);
  show(one / zero);
  show(huge / huge);
}
