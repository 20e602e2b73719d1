// Defines a kernel for each use of an intrinsic, so that the code of two compilers can be compared kernel by kernel.
#define KERNEL(name, ...)                                                                                       \
    extern "C" __global__ void k_##name(int *i, unsigned *u, long long *l, unsigned long long *w, float *f, double *d) { \
        const int t = 4 * threadIdx.x;                                                                          \
        __VA_ARGS__;                                                                                            \
    }

// The letters name the arrays that take the result and give the arguments.
#define UNARY(name, to, x) KERNEL(name, to[t] = name(x[t + 1]))
#define BINARY(name, to, x, y) KERNEL(name, to[t] = name(x[t + 1], y[t + 2]))
#define TERNARY(name, to, x, y, z) KERNEL(name, to[t] = name(x[t + 1], y[t + 2], z[t + 3]))
#define ATOMIC(name, x) KERNEL(name##_##x, x[t] = name(x + t + 1, x[t + 2]))
#define EFFECT(name, ...) KERNEL(name, i[t] = 1; name(__VA_ARGS__); u[t] = u[t + 1])

// What CUDA and HIP share.
UNARY(__popc, i, u) UNARY(__popcll, i, w) UNARY(__clz, i, i) UNARY(__clzll, i, l) UNARY(__ffs, i, i) UNARY(__ffsll, i, l)
UNARY(__brev, u, u) UNARY(__brevll, w, w)
BINARY(__mul24, i, i, i) BINARY(__umul24, u, u, u) BINARY(__mulhi, i, i, i) BINARY(__umulhi, u, u, u)
BINARY(__mul64hi, l, l, l) BINARY(__umul64hi, w, w, w)
TERNARY(__sad, u, i, i, u) TERNARY(__usad, u, u, u, u) TERNARY(__byte_perm, u, u, u, u)
TERNARY(__funnelshift_l, u, u, u, u) TERNARY(__funnelshift_r, u, u, u, u)
TERNARY(__funnelshift_lc, u, u, u, u) TERNARY(__funnelshift_rc, u, u, u, u)
UNARY(__float_as_int, i, f) UNARY(__longlong_as_double, d, l) UNARY(__double2hiint, i, d) BINARY(__hiloint2double, d, i, i)
UNARY(__saturatef, f, f)

#define INTEGER_ATOMICS(suffix, x)                                                           \
    ATOMIC(atomicAdd##suffix, x) ATOMIC(atomicExch##suffix, x) ATOMIC(atomicMin##suffix, x)  \
    ATOMIC(atomicMax##suffix, x) ATOMIC(atomicAnd##suffix, x) ATOMIC(atomicOr##suffix, x)    \
    ATOMIC(atomicXor##suffix, x) KERNEL(atomicCAS##suffix##_##x, x[t] = atomicCAS##suffix(x + t + 1, x[t + 2], x[t + 3]))
#define ATOMICS(suffix)                                                                      \
    INTEGER_ATOMICS(suffix, i) INTEGER_ATOMICS(suffix, u) ATOMIC(atomicSub##suffix, i)       \
    ATOMIC(atomicAdd##suffix, w) ATOMIC(atomicAdd##suffix, f) ATOMIC(atomicAdd##suffix, d) ATOMIC(atomicExch##suffix, f)

ATOMICS() ATOMICS(_system) ATOMIC(atomicInc, u) ATOMIC(atomicDec, u) ATOMIC(atomicMax, w)
EFFECT(__syncthreads) EFFECT(__threadfence_block) EFFECT(__threadfence) EFFECT(__threadfence_system)
KERNEL(clock64, l[t] = clock64())
