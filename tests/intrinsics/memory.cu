// Hinted loads and stores, address spaces, grid constants, and atomics with a scope.
#include <cuda_fp16.h>

#include "expect.cuh"

struct Odd { short parts[3]; };

__device__ __align__(16) unsigned char source[32], copies[4][32];

template <class T> __device__ bool is_source(const T &value) { return __builtin_memcmp(&value, source, sizeof value) == 0; }

template <class T> __device__ void move() {
    const T *from = (const T *)source;
    EXPECT(is_source(__ldg(from)) && is_source(__ldca(from)) && is_source(__ldcg(from)));
    EXPECT(is_source(__ldcs(from)) && is_source(__ldlu(from)) && is_source(__ldcv(from)));
    memset(copies, 0, sizeof copies);
    __stwb((T *)copies[0], *from), __stcg((T *)copies[1], *from), __stcs((T *)copies[2], *from), __stwt((T *)copies[3], *from);
    for (auto &copy : copies) EXPECT(is_source(*(T *)copy) && copy[sizeof(T)] == 0);
}

template <class... Types> __global__ void hints() {
    for (int i = 0; i < 32; i++) source[i] = 0x81 + i;
    (move<Types>(), ...);
}

// The first warp waits for the second, which has not started yet.
__global__ void wait_for_a_store(int *flag) {
    if (threadIdx.x == 32) __stwt(flag, 5);
    int seen = 0;
    while (threadIdx.x == 0 && !seen) seen = __ldcv(flag);
    EXPECT(seen == (threadIdx.x == 0 ? 5 : 0));
}

__constant__ int constants[4] = {1, 2, 3, 4};
__device__ int variable;
struct Plan { int steps[4]; };

__device__ __noinline__ int spaces(const void *p) {
    return __isGlobal(p) | __isShared(p) << 1 | __isConstant(p) << 2 | __isLocal(p) << 3;
}

__global__ void addresses(int *allocated, const __grid_constant__ Plan plan, const __grid_constant__ int number) {
    __shared__ int fixed[64];
    __shared__ const void *seen[2];
    extern __shared__ int dynamic[];
    int own[2] = {};
    const int i = threadIdx.x;
    EXPECT(spaces(allocated) == 1 && spaces(&variable) == 1 && spaces(constants + 3) == 4 && spaces(own + 1) == 8);
    EXPECT(spaces(fixed + i) == 2 && spaces(dynamic + i) == 2);
    EXPECT(__isGridConstant(&plan.steps[i % 4]) && __isGridConstant(&number) && !__isGridConstant(allocated));

    const unsigned first = __cvta_generic_to_shared(fixed), second = __cvta_generic_to_shared(dynamic);
    EXPECT(first < 65536 && second < 65536 && second % 16 == 0);
    *(int *)__cvta_shared_to_generic(first + 4 * i) = i;
    dynamic[i] = -i;
    if (i == 0) seen[0] = &plan, seen[1] = &number;
    __syncthreads();
    EXPECT(fixed[63 - i] == 63 - i && *(int *)__cvta_shared_to_generic(second + 4 * (63 - i)) == i - 63);
    EXPECT(seen[0] == &plan && seen[1] == &number && plan.steps[i % 4] == i % 4 + 5 && number == 9);
    EXPECT(__cvta_global_to_generic(__cvta_generic_to_global(allocated)) == allocated);
    EXPECT(*(int *)__cvta_constant_to_generic(__cvta_generic_to_constant(constants) + 4) == 2);
    EXPECT(__cvta_local_to_generic(__cvta_generic_to_local(own)) == own && spaces(own) == 8);
}

__global__ void atomics() {
    __shared__ int count, bits;
    __shared__ float total;
    static __device__ float4 quad;
    if (threadIdx.x == 0) count = bits = total = 0;
    __barrier_sync(1);
    __nv_atomic_fetch_add(&count, 2, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_BLOCK);
    __nv_atomic_or(&bits, 1 << threadIdx.x % 8, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_DEVICE);
    __nv_atomic_add(&total, 0.5f, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_SYSTEM);
    atomicAdd(&quad, make_float4(1, 2, 3, 4));
    __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
    if (syncthreads_count(true) != 64 || threadIdx.x > 0) return;

    int expected = 3;
    EXPECT(__nv_atomic_load_n(&count, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_CLUSTER) == 128 && bits == 255 && total == 32);
    EXPECT(!__nv_atomic_compare_exchange_n(&count, &expected, 1, false, __NV_ATOMIC_RELAXED, __NV_ATOMIC_RELAXED,
                                           __NV_THREAD_SCOPE_BLOCK) && expected == 128);
    const float2 old = atomicAdd_system((float2 *)&quad, make_float2(1, 1));
    EXPECT(old.x == 64 && old.y == 128 && quad.x == 65 && quad.z == 192 && quad.w == 256);
}

__global__ void __maxnreg__(64) warps(unsigned mask) {
    const int lane = threadIdx.x;
    EXPECT(__reduce_add_sync(~0u, lane) == 496 && __reduce_min_sync(~0u, 5 - lane) == -26);
    EXPECT(__reduce_max_sync(~0u, unsigned(5 - lane)) == ~0u && __reduce_or_sync(~0u, 1u << lane / 2) == 0xffff);
    if (mask >> lane & 1) EXPECT(__reduce_add_sync(mask, lane) == 1 + 3 + 5 + 7);

    // The examples of PTX's manual, and then the ends of the word.
    EXPECT(__fns(0xaaaaaaaa, 3, 1) == 3 && __fns(0xaaaaaaaa, 3, -1) == 3);
    EXPECT(__fns(0xaaaaaaaa, 2, 1) == 3 && __fns(0xaaaaaaaa, 2, -1) == 1);
    EXPECT(__fns(mask, lane, 0) == (mask >> lane & 1 ? lane : ~0u) && __fns(mask, 0, lane + 1) == (lane < 4 ? 2 * lane + 1 : ~0u));
    EXPECT(__fns(~0u, 31, -1 - lane) == 31 - lane && __fns(~0u, 31, 2) == ~0u);
    EXPECT(double2int(lane + 0.5, cudaRoundPosInf) == lane + 1 && dadd(1, 1e-30, cudaRoundPosInf) > 1);
    EXPECT(__fadd2_rd(make_float2(1, 2), make_float2(-1e-30f, 1)).x < 1);
}

__device__ __inline_hint__ int neighbours(int value) { return __shfl_xor_sync(~0u, value, 1); }

constexpr auto global_exchange = neighbours;
struct Policy { static constexpr auto exchange = neighbours; };
template <class Function> __device__ float apply(Function function, float x) { return function(x); }

__global__ void function_names(float x) {
    constexpr auto exchange = neighbours;
    const int lane = threadIdx.x;
    EXPECT(exchange(lane) == (lane ^ 1) && global_exchange(Policy::exchange(lane)) == lane);
    const auto turn = sinpif;
    EXPECT(apply(rsqrtf, x) == 2 && turn(2 * x) == 1);
}

__global__ void rare_forms(float x) {
    cudaGridDependencySynchronize();
    EXPECT(__dp2a_lo(make_ushort2(1, 60000), make_uchar4(3, 200, 5, 6), 7u) == 12000010);
    EXPECT(__dp2a_hi(make_short2(1, -2), make_char4(3, 4, 5, 6), 0) == -7);
    EXPECT(sizeof j0(x) == sizeof x && j1(x) == j1f(x) && yn(2, x) == ynf(2, x) && y0(1) == y0(1.0));
    cudaTriggerProgrammaticLaunchCompletion();
}

int main() {
    int *allocated;
    cudaMalloc(&allocated, 4);
    cudaMemset(allocated, 0, 4);
    hints<char, short, float, long, char2, uchar4, short4, int2, float3, float4, double2, __half, __half2, Odd><<<1, 1>>>();
    wait_for_a_store<<<1, 64>>>(allocated);
    addresses<<<4, 64, 256>>>(allocated, Plan{{5, 6, 7, 8}}, 9);
    atomics<<<1, 64>>>();
    warps<<<1, 32>>>(0xaa);
    function_names<<<1, 32>>>(0.25f);
    rare_forms<<<1, 32>>>(0.5f);
    report<<<1, 1>>>();
    cudaDeviceSynchronize();
    cudaFree(allocated);
}
