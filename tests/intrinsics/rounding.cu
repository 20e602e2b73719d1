// Each operation that names its rounding gives what the host's processor gives in that mode.
#include <cfenv>
#include <cfloat>
#include <cstdint>

#ifndef COUNT
#define COUNT 4096
#endif

static int compared = 0;

static uint64_t random_bits() {
    static uint64_t state = 88172645463325252;
    state ^= state << 13, state ^= state >> 7, state ^= state << 17;
    return state;
}

// Special numbers, numbers of every size, and numbers with few bits, whose results are exact or ties.
template <class T> T random_number() {
    const bool is_float = sizeof(T) == 4;
    const T least = is_float ? FLT_TRUE_MIN : DBL_TRUE_MIN, normal = is_float ? FLT_MIN : DBL_MIN;
    const T specials[] = {0, 1, 3, least, 3 * least, normal, normal - least, is_float ? FLT_MAX : (T)DBL_MAX, INFINITY, NAN};
    const int range = is_float ? 150 : 1075, kind = random_bits() % 8;
    const T sign = random_bits() % 2 ? 1 : -1;
    if (kind == 0) return sign * specials[random_bits() % 10];
    const T digits = kind % 2 ? T(random_bits() >> 11) / T(1ull << 53) : T(random_bits() % 16) / 8;
    const int spread = kind < 4 ? range : kind < 6 ? range / 2 + 8 : 34;
    const int near_edge = (random_bits() % 2 ? 1 : -1) * (spread - int(random_bits() % 60));
    return sign * std::ldexp(digits, random_bits() % 2 ? near_edge : int(random_bits() % (2 * spread)) - spread);
}

template <class T> struct Operands { T x, y, z; };

// The third often cancels the product of the other two.
template <class T> Operands<T> random_operands() {
    if constexpr (std::is_integral_v<T>) {
        return {T(int64_t(random_bits()) >> random_bits() % 64), 0, 0};
    } else {
        const T x = random_number<T>(), y = random_bits() % 16 ? random_number<T>() : -x;
        return {x, y, random_bits() % 4 ? random_number<T>() : -x * y};
    }
}

template <class T, class R, class F> __global__ void apply(F function, const Operands<T> *operands, R *results) {
    const int i = blockIdx.x * blockDim.x + threadIdx.x;
    function(operands[i].x, operands[i].y, operands[i].z, results + 4 * i);
}

template <class T, class R, class Device, class Host> void compare(const char *name, Device device, Host host) {
    Operands<T> *operands;
    R *results;
    cudaMallocManaged(&operands, COUNT * sizeof *operands);
    cudaMallocManaged(&results, 4 * COUNT * sizeof(R));
    for (int i = 0; i < COUNT; i++) operands[i] = random_operands<T>();
    apply<<<COUNT / 64, 64>>>(device, operands, results);
    cudaDeviceSynchronize();

    const int modes[] = {FE_TONEAREST, FE_TOWARDZERO, FE_UPWARD, FE_DOWNWARD};
    for (int i = 0; i < 4 * COUNT; i++, compared++) {
        fesetround(modes[i % 4]);
        const volatile Operands<T> &given = operands[i / 4];
        const volatile R computed = host(given.x, given.y, given.z);
        fesetround(FE_TONEAREST);
        const R got = results[i], expected = computed;
        if (memcmp(&got, &expected, sizeof got) == 0 || (got != got && expected != expected)) continue;
        printf("%s_r%c(%a, %a, %a) is %a, not %a\n", name, "nzud"[i % 4], (double)given.x, (double)given.y,
               (double)given.z, (double)got, (double)expected);
        break;
    }
    cudaFree(operands);
    cudaFree(results);
}

// PTX's `cvt`: the nearest integer that the type has, and for a NaN the top bit if either type has 64 bits.
template <class R, class T> R converted(T x) {
    const R top = R(1ull << (8 * sizeof(R) - 1)), least = top < 0 ? top : 0, greatest = ~least;
    if (x != x) return sizeof(T) == 8 || sizeof(R) == 8 ? top : 0;
    const double whole = std::rint(double(x)), beyond = std::ldexp(1, 8 * sizeof(R) - (top < 0));
    return whole < least ? least : whole >= beyond ? greatest : R(whole);
}

#define COMPARE(T, R, name, arguments, expected)                                                          \
    compare<T, R>(#name,                                                                                  \
                  [] __device__(T x, T y, T z, R *to) {                                                   \
                      to[0] = name##_rn arguments, to[1] = name##_rz arguments;                           \
                      to[2] = name##_ru arguments, to[3] = name##_rd arguments;                           \
                  },                                                                                      \
                  [](T x, T y, T z) -> R { return expected; })

#define COMPARE_ARITHMETIC(T, prefix, fused)              \
    COMPARE(T, T, prefix##add, (x, y), x + y);            \
    COMPARE(T, T, prefix##sub, (x, y), x - y);            \
    COMPARE(T, T, prefix##mul, (x, y), x * y);            \
    COMPARE(T, T, prefix##div, (x, y), x / y);            \
    COMPARE(T, T, prefix##rcp, (x), 1 / x);               \
    COMPARE(T, T, prefix##sqrt, (x), std::sqrt(x));       \
    COMPARE(T, T, fused, (x, y, z), std::fma(x, y, z))

// The host may convert by a subtraction, which would make -0 of 0 when it rounds down.
#define COMPARE_CONVERSIONS(Integer, name)                                      \
    COMPARE(float, Integer, __float2##name, (x), converted<Integer>(x));        \
    COMPARE(double, Integer, __double2##name, (x), converted<Integer>(x));      \
    COMPARE(Integer, float, __##name##2float, (x), x ? float(x) : 0)

int main() {
    COMPARE_ARITHMETIC(float, __f, __fmaf);
    COMPARE_ARITHMETIC(double, __d, __fma);
    COMPARE(double, float, __double2float, (x), x);
    COMPARE_CONVERSIONS(int, int);
    COMPARE_CONVERSIONS(unsigned, uint);
    COMPARE_CONVERSIONS(long long, ll);
    COMPARE_CONVERSIONS(unsigned long long, ull);
    COMPARE(long long, double, __ll2double, (x), x ? double(x) : 0);
    COMPARE(unsigned long long, double, __ull2double, (x), x ? double(x) : 0);
    printf("%d answers compared\n", compared);
}
