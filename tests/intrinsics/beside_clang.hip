// One kernel for each of HIP's intrinsics. chevronc must make the instructions that clang does with ROCm's headers.
#include <hip/hip_runtime.h>

#include "kernels.cuh"

BINARY(__fadd_rn, f, f, f) BINARY(__dmul_rn, d, d, d) TERNARY(__fmaf_rn, f, f, f, f) UNARY(__frcp_rn, f, f)
UNARY(__float2int_rn, i, f) UNARY(__float2uint_rd, u, f) UNARY(__double2int_rz, i, d) UNARY(__int2float_rn, f, i)
TERNARY(__bitextract_u32, u, u, u, u) UNARY(__lastbit_u32_u64, u, w)
KERNEL(__bitinsert_u32, u[t] = __bitinsert_u32(u[t], u[t + 1], u[t + 2], u[t + 3]))
KERNEL(__ldg, f[t] = __ldg(f + t + 1))

BINARY(__shfl, i, i, i) BINARY(__shfl_up, f, f, u) BINARY(__shfl_down, d, d, u) BINARY(__shfl_xor, l, l, i)
UNARY(__ballot, w, i) UNARY(__all, i, i) UNARY(__any, i, i) KERNEL(__lane_id, u[t] = __lane_id())
BINARY(__hip_ds_bpermute, u, i, u) BINARY(__hip_ds_permutef, f, i, f)
KERNEL(swizzle, u[t] = __hip_ds_swizzle(u[t + 1], 0x041f))
KERNEL(dpp, i[t] = __hip_move_dpp(i[t + 1], 0x111, 15, 15, false))
UNARY(__syncthreads_count, i, i) UNARY(__syncthreads_or, i, i)

ATOMIC(unsafeAtomicAdd, f) ATOMIC(unsafeAtomicAdd, d)
#define ORDERED(order, scope)                                                                                      \
    KERNEL(add_##order##_##scope, i[t] = __hip_atomic_fetch_add(i + t + 1, 2, __ATOMIC_##order, __HIP_MEMORY_SCOPE_##scope))

ORDERED(RELAXED, WAVEFRONT) ORDERED(ACQUIRE, WORKGROUP) ORDERED(RELEASE, AGENT) ORDERED(SEQ_CST, SYSTEM)
KERNEL(acquire, f[t] = __hip_atomic_load(f + t + 1, __ATOMIC_ACQUIRE, __HIP_MEMORY_SCOPE_AGENT))
KERNEL(release, __hip_atomic_store(d + t, 1.0, __ATOMIC_RELEASE, __HIP_MEMORY_SCOPE_SYSTEM))
EFFECT(__builtin_amdgcn_fence, __ATOMIC_ACQ_REL, "agent") EFFECT(__builtin_amdgcn_s_sleep, 2)
UNARY(__builtin_amdgcn_readfirstlane, i, i) UNARY(__builtin_amdgcn_rcpf, f, f) TERNARY(__builtin_amdgcn_perm, u, u, u, u)
