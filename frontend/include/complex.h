// The system's <complex.h>, with C11's macros, which glibc defines only for a newer gcc.
#include_next <complex.h>

#if !defined(CMPLX) && defined(__STDC_VERSION__) && __STDC_VERSION__ >= 201112L
#define CMPLXF(real, imaginary) __builtin_complex((float)(real), (float)(imaginary))
#define CMPLX(real, imaginary) __builtin_complex((double)(real), (double)(imaginary))
#define CMPLXL(real, imaginary) __builtin_complex((long double)(real), (long double)(imaginary))
#endif
