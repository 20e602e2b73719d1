// Prints each function whose vector form is further from the host's `long double` result than the manual allows.
#include <cmath>
#include <cstdio>
#include <limits>

constexpr int COUNT = 4096;

template <class Real, class Function> __global__ void apply(const Real *in, Real *out, Function function) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = function(in[i]);
}

template <class Real, class Function, class Exact> void compare(const char *name, int allowed, Function function, Exact exact) {
    using Limits = std::numeric_limits<Real>;
    Real *in, *out, special[] = {0, -Real(0), Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min(), Limits::max(), -1};
    cudaMallocManaged(&in, COUNT * sizeof *in);
    cudaMallocManaged(&out, COUNT * sizeof *out);
    for (int i = 0; i < COUNT; i++) in[i] = i < 7 ? special[i] : (i - 1000) * Real(0.0137);
    apply<<<COUNT / 64, 64>>>(in, out, function);
    cudaDeviceSynchronize();
    for (int i = 0; i < COUNT; i++) {
        Real wanted = exact(in[i]), unit = std::nextafter(std::fabs(wanted), Limits::infinity()) - std::fabs(wanted);
        if (out[i] == wanted || (std::isnan(out[i]) && std::isnan(wanted)) || std::fabs(out[i] - wanted) <= allowed * unit) continue;
        printf("%s(%g) is %.17g, not %.17g\n", name, in[i], out[i], wanted);
        return;
    }
}

__device__ float cosine_of_pair(float angle) {
    float sine, cosine;
    sincosf(angle, &sine, &cosine);
    return cosine;
}

#define COMPARE(Real, allowed, ours, exact) \
    compare<Real>(#ours, allowed, [] __device__(Real x) { return ours; }, [](long double x) { return exact; })

int main() {
    COMPARE(float, 2, rsqrtf(x), 1 / sqrtl(x));
    COMPARE(float, 4, expf(x), expl(x));
    COMPARE(float, 4, logf(x), logl(x));
    COMPARE(float, 4, tanhf(x), tanhl(x));
    COMPARE(float, 4, powf(x, 2.5f), powl(x, 2.5L));
    COMPARE(float, 4, cosine_of_pair(x), cosl(x));
    COMPARE(double, 4, sin(x), sinl(x));
    COMPARE(double, 4, atan2(x, 3.0), atan2l(x, 3));
    COMPARE(float, 0, sqrtf(x), sqrtl(x));
    COMPARE(float, 0, fmaxf(roundf(x), 3), fmaxl(roundl(x), 3));
    puts("compared");
}
