// An atomic update on an AMD GPU says what memory it may meet. A block can overrule the flags.
// GOLDEN amd-cir: -cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -fatomic-remote-memory -emit-cir
// GOLDEN amd-llvm: -cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -fatomic-remote-memory -emit-llvm
// KEEP: add
#include "../Inputs/runtime.h"

__device__ void add(float *sum, bool is_shared_with_host) {
  if (is_shared_with_host) [[clang::atomic(fine_grained_memory, ignore_denormal_mode)]] {
    __hip_atomic_fetch_add(sum, 1.0f, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);
  }
  __hip_atomic_fetch_add(sum, 2.0f, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
