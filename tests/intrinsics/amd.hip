// HIP's own intrinsics and clang's built-ins for AMD, for a wavefront of 64 lanes.
#include <hip/hip_ext.h>
#include <hip/hip_runtime.h>

#include "expect.cuh"

// The sum of a wavefront as rocPRIM makes it, which leaves the total in the last lane.
__device__ int sum_by_dpp(int value) {
    value += __builtin_amdgcn_mov_dpp(value, 0xb1, 15, 15, false);
    value += __builtin_amdgcn_mov_dpp(value, 0x4e, 15, 15, false);
    value += __builtin_amdgcn_update_dpp(0, value, 0x114, 15, 15, false);
    value += __builtin_amdgcn_update_dpp(0, value, 0x118, 15, 15, true);
    value += __builtin_amdgcn_update_dpp(0, value, 0x142, 10, 15, false);
    value += __builtin_amdgcn_update_dpp(0, value, 0x143, 12, 15, false);
    return __builtin_amdgcn_readlane(value, 63);
}

__global__ void lanes() {
    __shared__ int slots[warpSize];
    static_assert(sizeof slots == 4 * warpSize);
    const int lane = __builtin_amdgcn_mbcnt_hi(~0u, __builtin_amdgcn_mbcnt_lo(~0u, 0));
    EXPECT(lane == __builtin_amdgcn_workitem_id_x() && __builtin_amdgcn_workgroup_size_x() == 64);
    EXPECT(sum_by_dpp(lane) == 2016 && __reduce_add_sync(~0ull, lane) == 2016);
    EXPECT(__builtin_amdgcn_update_dpp(-1, lane, 0x121, 15, 1, false) == (lane % 16 >= 4 ? -1 : lane % 16 ? lane - 1 : lane + 15));
    EXPECT(__builtin_amdgcn_ds_bpermute(4 * (lane + 1), lane) == (lane + 1) % 64);
    EXPECT(__builtin_amdgcn_ds_permute(4 * (lane / 2), lane) == (lane < 32 ? 2 * lane + 1 : 0));
    EXPECT(__hip_ds_swizzle(lane, 0x041f) == (lane ^ 1) && __builtin_amdgcn_ds_swizzle(lane, 0x801b) == (lane ^ 3));
    EXPECT(__builtin_amdgcn_ballot_w64(lane >= 60) == 15ull << 60 && __builtin_amdgcn_sicmp(lane - 2, 0, 40) == 3);
    EXPECT(__match_any(lane / 32) == 0xffffffffull << lane / 32 * 32);
    if (lane % 8 == 5) {
        EXPECT(__builtin_amdgcn_readfirstlane(lane) == 5 && __builtin_amdgcn_read_exec() == 0x2020202020202020);
        EXPECT(__builtin_amdgcn_ds_bpermute(0, 7) == 0 && __popcll(__lanemask_lt()) == lane / 8);
    }
    slots[lane] = lane;
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    EXPECT(slots[63 - lane] == 63 - lane && __builtin_amdgcn_is_shared(slots) && !__builtin_amdgcn_is_private(slots));
}

// The operands are variables, so that nothing is folded.
__global__ void arithmetic(unsigned word, float quarter) {
    EXPECT(__builtin_amdgcn_ubfe(word, 28, 8) == 8 && __builtin_amdgcn_sbfe(word, 24, 8) == 0xffffff81);
    EXPECT(__builtin_amdgcn_alignbit(1, word, 36) == 0x18102030 && __builtin_amdgcn_alignbyte(1, word, 3) == 0x181);
    EXPECT(__builtin_amdgcn_perm(5, word, 0x0c090403) == 0x00ff0581 && __builtin_amdgcn_perm(5, word, 0x0d080b00) == 0xff000004);
    EXPECT(__builtin_amdgcn_sdot4(word, 0x01010101, 1, false) == -117 && __builtin_amdgcn_udot4(word, word, ~0u, true) == ~0u);
    EXPECT(__bitinsert_u32(word, 0x1ff, 8, 8) == 0x8102ff04 && __bitextract_u64(word, 16, 16) == 0x8102);
    EXPECT(__fns64(1ull << 40 | word, 31, 2) == 40 && __lastbit_u32_u64(word) == 2);
    EXPECT(__builtin_amdgcn_rcpf(quarter) == 4 && __builtin_amdgcn_rsqf(quarter) == 2 && __builtin_amdgcn_logf(quarter) == -2);
    EXPECT(__builtin_amdgcn_sinf(quarter) == 1 && __builtin_amdgcn_fractf(-quarter) == 0.75f);
    EXPECT(__builtin_amdgcn_fmed3f(1, -1, quarter) == quarter);
    const long long before = wall_clock64();
    EXPECT(wall_clock64() >= before);
}

__device__ float real;
__device__ double wide;
__device__ unsigned ticket;

__global__ void atomics() {
    safeAtomicAdd(&wide, 0.5), unsafeAtomicAdd(&real, 1), atomicAddNoRet(&real, 1);
    __hip_atomic_fetch_add(&real, 1.f, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
    __builtin_amdgcn_atomic_inc32(&ticket, 9, __ATOMIC_RELAXED, "agent");
    __syncthreads();
    if (threadIdx.x > 0) return;

    float expected = 0;
    EXPECT(__hip_atomic_load(&real, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_SYSTEM) == 192 && wide == 32 && ticket == 4);
    EXPECT(atomicCAS(&real, 192.f, -0.f) == 192 && atomicCAS(&wide, 1., 2.) == 32 && wide == 32);
    // A comparison is of bits, so the two zeros differ.
    EXPECT(!__hip_atomic_compare_exchange_strong(&real, &expected, 1.f, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                                 __HIP_MEMORY_SCOPE_WORKGROUP) && signbit(expected));
    __hip_atomic_store(&real, 3.f, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_AGENT);
    EXPECT(safeAtomicMax(&real, 4) == 3 && unsafeAtomicMin(&real, 2) == 4);
    EXPECT(__hip_atomic_exchange(&real, 0.f, __ATOMIC_ACQ_REL, __HIP_MEMORY_SCOPE_AGENT) == 2);
}

__global__ void rare_forms(double x) {
    __builtin_nontemporal_store(3, &x);
    EXPECT(powi(__builtin_nontemporal_load(&x), 3) == 27 && powif(-2, -3) == -0.125f);
    EXPECT(amd_mixed_dot(0x1fu, 0x23u, 1u, false) == 48);
    // ROCm's counts are unsigned.
    EXPECT(__popc(1) - 2 > 0 && __popcll(1) - 2 > 0);
}

int main() {
    hipEvent_t start, stop;
    hipEventCreate(&start);
    hipEventCreate(&stop);
    hipExtLaunchKernelGGL(rare_forms, 1, 1, 0, nullptr, start, stop, hipExtAnyOrderLaunch, 1);
    hipEventSynchronize(stop);
    float elapsed;
    if (hipEventElapsedTime(&elapsed, start, stop) != hipSuccess) return 1;

    lanes<<<1, 64>>>();
    arithmetic<<<1, 1>>>(0x81020304, 0.25f);
    atomics<<<1, 64>>>();
    report<<<1, 1>>>();
    return hipDeviceSynchronize();
}
