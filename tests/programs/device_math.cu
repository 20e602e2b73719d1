// The overloads of <math.h> and the functions that CUDA adds to it, on both sides.
#include <stdio.h>

__host__ __device__ void report() {
  printf("sizes %d %d %d %d %d\n", (int)sizeof sqrt(2), (int)sizeof sqrt(2.0f), (int)sizeof pow(2.0f, 2),
         (int)sizeof pow(2.0f, 2.0f), (int)sizeof fma(1.0f, 2, 3.0f));
  printf("mixed %g %g %g %g %ld\n", sqrt(16), pow(2.0f, 10), fmax(1, 2.5f), ldexp(3, 2), lround(2.5f));
  printf("abs %d %lld %g %g\n", abs(-3), abs(-5000000000LL), abs(-0.5f), std::abs(-0.25));
  printf("classes %d %d %d %d %d %d\n", isnan(NAN), isinf(-INFINITY), isfinite(1), isnormal(1e-40f), signbit(-0.0),
         fpclassify(1e-40f) == FP_SUBNORMAL);
  printf("extremes %d %u %g %g %lld\n", min(-1, 2), min(-1, 2u), max(NAN, 1.5f), min(1.0f, 0.5), max(1LL << 40, 7LL));
  printf("reciprocals %g %g %g %g %g\n", rsqrtf(4), rsqrt(0.25), rcbrt(8), rhypot(3, 4), norm3df(2, 3, 6));
  printf("half turns %g %g %g %g %.12g\n", sinpi(1e9 + 0.5), fabs(sinpi(7)), cospi(3), cospif(2.5f), sinpi(-0.75));
  printf("erfinv %.13g %.13g %.13g %g %d\n", erfinv(1e-9), erfinv(0.5), erfinv(-0.9), erfinv(1), isnan(erfinv(2)));
  printf("normal %.13g %.13g %.13g %.13g %.13g\n", normcdf(1), normcdfinv(0.975), normcdfinv(0.24), normcdfinv(1e-10),
         normcdfinv(1e-300));
}

__global__ void on_device() { report(); }

int main() {
  report();
  on_device<<<1, 1>>>();
  cudaDeviceSynchronize();
  printf("long double %d %Lg\n", (int)sizeof pow(2.0L, 2), pow(2.0L, 2000) / pow(2, 1999.0L));
}
