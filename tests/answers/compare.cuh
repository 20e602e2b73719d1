// Compares what a kernel computes with what it should.
#include <cstdio>
#include <cstring>
#include <type_traits>

inline int compared = 0;

template <class T> void compare(int line, T got, T expected) {
    compared++;
    if (memcmp(&got, &expected, sizeof got) == 0) return;
    if constexpr (std::is_floating_point_v<T>)
        printf("line %d: got %a, not %a\n", line, got, expected);
    else
        printf("line %d: got %#llx, not %#llx\n", line, (long long)got, (long long)expected);
}

template <class T> T *managed(int count) {
    T *array;
    cudaMallocManaged(&array, count * sizeof(T));
    return array;
}

constexpr int THREADS = 16;

template <class T, class R, class F> __global__ void apply(F function, const T *x, const T *y, R *varying, R *uniform) {
    varying[threadIdx.x] = function(x[threadIdx.x], y[threadIdx.x]);
    if (threadIdx.x == 0) *uniform = function(*x, *y);
}

// A function gives `expected` for these operands, both when each thread has its own and when they share them.
template <class T, class F, class Expected> void expect(int line, F function, T first, T second, Expected expected) {
    using R = decltype(function(first, second));
    T *x = managed<T>(THREADS), *y = managed<T>(THREADS);
    R *results = managed<R>(THREADS + 1);
    for (int i = 0; i < THREADS; i++) x[i] = first, y[i] = second;
    apply<<<1, THREADS>>>(function, x, y, results, results + THREADS);
    cudaDeviceSynchronize();
    compare(line, results[THREADS - 1], R(expected));
    compare(line, results[THREADS], R(expected));
}

#define EXPECT(...) expect(__LINE__, __VA_ARGS__)

// Names a function of `x` and `y`.
#define FUNCTION(name, expression) const auto name = [] __host__ __device__(auto x, auto y) { return expression; }

inline int finish() { return printf("%d answers compared\n", compared) < 0; }
