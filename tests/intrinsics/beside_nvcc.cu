// One kernel for each of CUDA's intrinsics. chevronc and nvcc must make the same instructions of them.
#include "kernels.cuh"

#define ROUNDED(r)                                                                                                   \
    BINARY(__fadd##r, f, f, f) BINARY(__fsub##r, f, f, f) BINARY(__fmul##r, f, f, f) BINARY(__fdiv##r, f, f, f)       \
    BINARY(__dadd##r, d, d, d) BINARY(__dsub##r, d, d, d) BINARY(__dmul##r, d, d, d) BINARY(__ddiv##r, d, d, d)       \
    UNARY(__frcp##r, f, f) UNARY(__fsqrt##r, f, f) UNARY(__drcp##r, d, d) UNARY(__dsqrt##r, d, d)                     \
    TERNARY(__fmaf##r, f, f, f, f) TERNARY(__fma##r, d, d, d, d) UNARY(__double2float##r, f, d)                       \
    UNARY(__float2int##r, i, f) UNARY(__float2uint##r, u, f) UNARY(__float2ll##r, l, f) UNARY(__float2ull##r, w, f)   \
    UNARY(__double2int##r, i, d) UNARY(__double2uint##r, u, d) UNARY(__double2ll##r, l, d) UNARY(__double2ull##r, w, d) \
    UNARY(__int2float##r, f, i) UNARY(__uint2float##r, f, u) UNARY(__ll2float##r, f, l) UNARY(__ull2float##r, f, w)   \
    UNARY(__ll2double##r, d, l) UNARY(__ull2double##r, d, w)

ROUNDED(_rn) ROUNDED(_rz) ROUNDED(_ru) ROUNDED(_rd)
UNARY(__frsqrt_rn, f, f)
KERNEL(unfused, f[t] = __fadd_rn(__fmul_rn(f[t + 1], f[t + 2]), f[t + 3]))
KERNEL(unfused_product, d[t] = __dmul_rn(d[t + 1], d[t + 2]) + d[t + 3])
KERNEL(unfused_sum, f[t] = __fadd_rn(f[t + 1] * f[t + 2], f[t + 3]))

BINARY(__hadd, i, i, i) BINARY(__rhadd, i, i, i) BINARY(__uhadd, u, u, u) BINARY(__urhadd, u, u, u)
TERNARY(__fns, u, u, u, i)

#define HINTS(T)                                                                                      \
    KERNEL(loads_##T, T *p = (T *)w + t; p[0] = __ldg(p + 8); p[1] = __ldca(p + 9); p[2] = __ldcg(p + 10); \
           p[3] = __ldcs(p + 11); p[4] = __ldlu(p + 12); p[5] = __ldcv(p + 13))                       \
    KERNEL(stores_##T, T *p = (T *)w + t, x = *p; __stwb(p + 1, x); __stcg(p + 2, x); __stcs(p + 3, x); __stwt(p + 4, x))

HINTS(char) HINTS(short) HINTS(int) HINTS(float) HINTS(double) HINTS(uchar4) HINTS(int2) HINTS(float4) HINTS(double2)
KERNEL(wait, while (__ldcg(i) == 0) {})

ATOMICS(_block) ATOMIC(atomicInc_system, u) ATOMIC(atomicDec_block, u) ATOMIC(atomicMin_system, l)
KERNEL(shared_atomic, __shared__ int s[256]; i[t] = atomicAdd_block(s + t, i[t + 1]) + atomicMax(s + t + 1, 3))
KERNEL(unused_atomic, atomicAdd_system(i + t, i[t + 1]); atomicAdd(f + t, 1.f))
KERNEL(pair_atomic, float2 *p = (float2 *)w + t; p[0] = atomicAdd(p + 1, p[2]))
KERNEL(quad_atomic, float4 *p = (float4 *)w + t; p[0] = atomicAdd_system(p + 1, p[2]))

#define ORDERED(order, scope)                                                                                        \
    KERNEL(add_##order##_##scope, i[t] = __nv_atomic_fetch_add(i + t + 1, 2, __NV_ATOMIC_##order, __NV_THREAD_SCOPE_##scope)) \
    KERNEL(fence_##order##_##scope, i[t] = 1; __nv_atomic_thread_fence(__NV_ATOMIC_##order, __NV_THREAD_SCOPE_##scope); u[t] = 1)

ORDERED(ACQ_REL, BLOCK) ORDERED(ACQ_REL, DEVICE) ORDERED(SEQ_CST, SYSTEM)
KERNEL(acquire, i[t] = __nv_atomic_load_n(i + t + 1, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_DEVICE))
KERNEL(release, __nv_atomic_store_n(i + t, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_SYSTEM))

#define WARP(name, to, ...) KERNEL(name##_##to, to[t] = name(~0u, __VA_ARGS__))
WARP(__shfl_sync, i, i[t + 1], i[t + 2]) WARP(__shfl_up_sync, f, f[t + 1], 1) WARP(__shfl_down_sync, d, d[t + 1], 2, 8)
WARP(__shfl_xor_sync, l, l[t + 1], 4) WARP(__ballot_sync, u, i[t + 1]) WARP(__all_sync, i, i[t + 1])
WARP(__any_sync, i, i[t + 1]) WARP(__uni_sync, i, i[t + 1]) WARP(__match_any_sync, u, l[t + 1])
WARP(__match_all_sync, u, f[t + 1], i + t)
WARP(__reduce_add_sync, i, i[t + 1]) WARP(__reduce_min_sync, i, i[t + 1]) WARP(__reduce_max_sync, u, u[t + 1])
WARP(__reduce_and_sync, u, u[t + 1]) WARP(__reduce_or_sync, u, u[t + 1]) WARP(__reduce_xor_sync, u, u[t + 1])
KERNEL(__activemask, u[t] = __activemask())

EFFECT(__syncwarp, u[0]) EFFECT(__nanosleep, 100) EFFECT(__barrier_sync, 1) EFFECT(__barrier_sync_count, 2, 64)
EFFECT(__brkpt) EFFECT(__prof_trigger, 3) EFFECT(__threadfence_cluster) EFFECT(__cluster_barrier_arrive)
EFFECT(__cluster_barrier_arrive_relaxed) UNARY(__nv_bswap32, u, u)
UNARY(__syncthreads_count, i, i) UNARY(__syncthreads_and, i, i) UNARY(__syncthreads_or, i, i)
KERNEL(cluster, u[t] = __clusterIdx().x + __clusterRelativeBlockRank() + __clusterDimIsSpecified())

// A pointer of which a compiler knows nothing.
__device__ void *opaque(unsigned long long number) {
    void *pointer;
    asm volatile("mov.b64 %0, %1;" : "=l"(pointer) : "l"(number));
    return pointer;
}

#define SPACE(test, name)                                                                  \
    KERNEL(test, u[t] = test(opaque(w[t])))                                                \
    KERNEL(to_##name, w[t] = __cvta_generic_to_##name(opaque(w[t + 1])))                   \
    KERNEL(from_##name, w[t] = (size_t)__cvta_##name##_to_generic(w[t + 1]))

SPACE(__isGlobal, global) SPACE(__isShared, shared) SPACE(__isConstant, constant) SPACE(__isLocal, local)
KERNEL(shared_offset, __shared__ int s[256]; s[t] = 1; u[t] = __cvta_generic_to_shared(s + t))
KERNEL(shared_round_trip, u[t] = *(int *)__cvta_shared_to_generic(u[t + 1]))
KERNEL(wide_copy, ((int4 *)i)[t] = ((int4 *)u)[t])
KERNEL(wide_update, float4 v = ((float4 *)f)[t]; v.x += v.w; ((float4 *)u)[t] = v)
KERNEL(wide_doubles, double2 v = ((double2 *)d)[t]; ((double2 *)w)[t] = make_double2(v.x + v.y, v.y))
KERNEL(wide_staging, __shared__ float4 s[256]; s[t] = ((float4 *)f)[t]; __syncthreads(); ((float4 *)u)[t] = s[t + 1])
KERNEL(aligned, int *p = (int *)__builtin_assume_aligned(i + t, 16); u[t] = p[0] + p[1] + p[2] + p[3])

struct Table { int entries[64]; };
__device__ __noinline__ int entry(const Table &table, int index) { return table.entries[index]; }
extern "C" __global__ void k_grid_constant(const __grid_constant__ Table table, int *i) { *i = entry(table, *i); }
