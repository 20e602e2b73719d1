// What the math functions of kernels promise beyond their errors. Each check that fails prints its line.
#include <math_constants.h>

#include <cerrno>
#include <cmath>
#include <initializer_list>

#define CHECK(...) (void)((__VA_ARGS__) || (failed[threadIdx.x] = __LINE__))

template <class T> __device__ bool same(T a, T b) { return a == b && signbit(a) == signbit(b); }

// Each thread has its own `one`, which no compiler can see through.
#define KERNEL(name) __global__ void name##_with(const float *ones, int *failed) { name(ones[threadIdx.x], failed); }

// These are not correctly rounded, so they would differ if LLVM worked out the constant calls with glibc.
__device__ void constants_are_not_folded(float one, int *failed) {
  CHECK(expf(4.5128212f) == expf(4.5128212f * one));
  CHECK(std::sin(-13.356792677932344) == std::sin(-13.356792677932344 * one));
  CHECK(__builtin_logf(0.702688873f) == logf(0.702688873f * one));
  CHECK(powf(2, 0.3f * one) == powf(2 * one, 0.3f));
}

__device__ void exact_results_are_exact(float one, int *failed) {
  int n = threadIdx.x % 11;
  double power = 1;
  for (int i = 0; i < n; i++) power *= 10;
  CHECK(pow(10.0 * one, n) == power && powf(10 * one, n) == power && powf(-3 * one, 3) == -27);
  CHECK(log10(power) == n && log10f(power) == n && exp10(n * 1.0) == power && exp10f(n) == power);
  CHECK(log2f(1 << n) == n && exp2f(n) == 1 << n && cbrtf(n * n * n) == n && cbrt(n * n * n * 1.0) == n);
  CHECK(erfcf(one - 1) == 1 && cosf(one - 1) == 1 && hypotf(3 * one, 4) == 5 && rsqrtf(4 * one) == 0.5f);
}

__device__ void second_results(float one, int *failed) {
  float sine, cosine;
  sincosf(one * threadIdx.x, &sine, &cosine);
  CHECK(sine == sinf(threadIdx.x) && cosine == cosf(threadIdx.x));
  sincospi(one, &sine, &cosine);
  CHECK(same(sine, 0.0f) && cosine == -1);
  int quotient;
  CHECK(remquof(-59 * one, 2, &quotient) == 1 && quotient == -30 % 8);
  const float values[] = {one, 2, 2, 4, 12};
  CHECK(normf(5, values) == 13 && rnormf(4, values) == 0.2f);
}

__device__ void extremes(float one, int *failed) {
  float zero = one - 1, signalling = __int_as_float(0x7f800000 + (int)one);
  CHECK(same(fminf(zero, -0.0f), -0.0f) && same(fmaxf(-zero, 0.0f), 0.0f) && same(min(-zero, zero), -0.0f));
  CHECK(fminf(signalling, one) == 1 && fmaxf(one, signalling) == 1 && fmaxf(signalling, 0) == 0);
  float missing = __int_as_float(0x7fc00000 * (int)one);
  CHECK(fminf(fmaxf(missing, 0.0f), (float)exp((double)missing)) == 0);
  CHECK(lrintf(3e30f * one) == LONG_MAX && llround(-3e30 * one) == LLONG_MIN && lroundf(2.5f * one) == 3);
  CHECK(__float_as_int(logf(-one)) == __float_as_int(CUDART_NAN_F));
  CHECK(__isnanf(signalling) && __isinf(1.0 / zero) && __finitef(one) && __signbitf(-zero) && !__isfinitef(one / zero));
}

__device__ void fast_forms(float one, int *failed) {
  CHECK(same(__fdividef(2e38f * one, 2e38f), 0.0f) && same(__fdividef(one, -2e38f), -0.0f));
  CHECK(isnan(__fdividef(INFINITY * one, 2e38f)) && __fdividef(6 * one, 3) == 2 && fdividef(2e38f * one, 2e38f) == 1);
  CHECK(isnan(__powf(-2 * one, 2)) && __powf(one - 1, 3) == 0 && __powf(2 * one, 3) == 8);
  CHECK(__tanhf(one) == tanhf(one));
}

__device__ void through_pointers(float one, int *failed) {
  float (*volatile unary)(float) = expf, (*volatile binary)(float, float) = fminf;
  CHECK(unary(4.5128212f) == expf(4.5128212f * one) && same(binary(0.0f, -0.0f), -0.0f));
}

KERNEL(constants_are_not_folded)
KERNEL(exact_results_are_exact)
KERNEL(second_results)
KERNEL(extremes)
KERNEL(fast_forms)
KERNEL(through_pointers)

int main() {
  const int THREADS = 20;
  float *ones;
  int *failed;
  cudaMallocManaged(&ones, THREADS * sizeof *ones);
  cudaMallocManaged(&failed, THREADS * sizeof *failed);
  for (auto kernel : {constants_are_not_folded_with, exact_results_are_exact_with, second_results_with, extremes_with,
                      fast_forms_with, through_pointers_with}) {
    for (int i = 0; i < THREADS; i++) ones[i] = 1, failed[i] = 0;
    kernel<<<1, THREADS>>>(ones, failed);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    for (int i = 0; i < THREADS; i++)
      if (failed[i]) printf("line %d fails in thread %d\n", failed[i], i);
  }

  // The host keeps glibc's function, which reports through errno.
  volatile double negative = -1;
  errno = 0;
  printf("%s\n", isnan(log(negative)) && errno == EDOM ? "checked" : "the host's log is not glibc's");
}
