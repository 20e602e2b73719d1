// Prints the nanoseconds of processor time that a kernel takes for one call of each math function.
#include <time.h>

const int THREADS = 8192, CALLS = 64, ATTEMPTS = 9;

double nanoseconds() {
  timespec now;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

template <class T, class Function>
__global__ void repeat(const T *xs, const T *ys, T *sums, int calls, Function function) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  T x = xs[i], y = ys[i], sum = 0;
  for (int call = 0; call < calls; call++, x += T(1e-4)) sum += function(x, y);
  sums[i] = sum;
}

template <class T, class Function> double time_of(T least, T most, Function function) {
  T *xs;
  cudaMallocManaged(&xs, 3 * THREADS * sizeof(T));
  T *ys = xs + THREADS, *sums = ys + THREADS;
  for (int i = 0; i < THREADS; i++) xs[i] = least + (most - least) * drand48(), ys[i] = 0.1 + 3 * drand48();
  double best = INFINITY;
  for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
    double start = nanoseconds();
    repeat<<<THREADS / 256, 256>>>(xs, ys, sums, CALLS, function);
    cudaDeviceSynchronize();
    best = fmin(best, nanoseconds() - start);
  }
  cudaFree(xs);
  return best / THREADS / CALLS;
}

#define REPORT(name, least, most, ...)                                                                  \
  printf("%-8s %6.2f %6.2f\n", #name,                                                                   \
         time_of<float>(least, most, [] __device__(float x, float y) { return name##f(__VA_ARGS__); }), \
         time_of<double>(least, most, [] __device__(double x, double y) { return name(__VA_ARGS__); }))

int main() {
  printf("%-8s %6s %6s\n", "", "float", "double");
  REPORT(rsqrt, 0.1, 9, x);
  REPORT(exp, -9, 9, x);
  REPORT(log, 0.1, 99, x);
  REPORT(sin, -9, 9, x);
  REPORT(pow, 0.1, 9, x, y);
  REPORT(tanh, -3, 3, x);
  REPORT(erf, -3, 3, x);
  REPORT(atan2, -3, 3, x, y);
  REPORT(normcdf, -3, 3, x);
}
