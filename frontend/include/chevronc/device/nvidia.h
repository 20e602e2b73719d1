// What only CUDA has: numbered barriers, clusters of blocks, and hooks for debuggers and profilers.
//
// On a device that lacks one of these, its built-in makes the call an error.
#pragma once

#include <chevronc/device/spaces.h>
#include <chevronc/device_builtins.h>

// The orders and scopes of the `__nv_atomic_` built-ins.
enum { __NV_ATOMIC_RELAXED, __NV_ATOMIC_CONSUME, __NV_ATOMIC_ACQUIRE, __NV_ATOMIC_RELEASE, __NV_ATOMIC_ACQ_REL,
       __NV_ATOMIC_SEQ_CST };
enum { __NV_THREAD_SCOPE_THREAD, __NV_THREAD_SCOPE_BLOCK, __NV_THREAD_SCOPE_CLUSTER, __NV_THREAD_SCOPE_DEVICE,
       __NV_THREAD_SCOPE_SYSTEM };

__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE int syncthreads_count(bool vote) { return __syncthreads_count(vote); }
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE bool syncthreads_and(bool vote) { return __syncthreads_and(vote); }
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE bool syncthreads_or(bool vote) { return __syncthreads_or(vote); }
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE unsigned int ballot(bool vote) {
  return __chevronc_vote_ballot(__chevronc_active_lanes(), vote);
}

#ifdef __NVPTX__
__CHEVRONC_DEVICE void __barrier_sync(unsigned int id) { __nvvm_barrier_sync(id); }
__CHEVRONC_DEVICE void __brkpt() { asm volatile("brkpt;"); }
#define __prof_trigger(counter) asm volatile("pmevent %0;" : : "n"(counter))
#define __CHEVRONC_COUNTER(name) __device__ unsigned int __##name() asm("llvm.nvvm.read.ptx.sreg." #name);
#else
#define __CHEVRONC_COUNTER(name) __CHEVRONC_DEVICE unsigned int __##name() { return 0; }
// One that the whole block waits at needs no number to tell it from another.
__CHEVRONC_DEVICE void __barrier_sync(unsigned int) { __syncthreads(); }
__CHEVRONC_DEVICE void __brkpt() { __builtin_trap(); }
__CHEVRONC_DEVICE void __prof_trigger(int) {}
#endif

// What a profiler has chosen to count.
__CHEVRONC_COUNTER(pm0)
__CHEVRONC_COUNTER(pm1)
__CHEVRONC_COUNTER(pm2)
__CHEVRONC_COUNTER(pm3)

__CHEVRONC_DEVICE void __barrier_sync_count(unsigned int id, unsigned int threads) {
  __nvvm_barrier_sync_cnt(id, threads);
}

// A launch that has not asked to overlap the one before it has nothing to wait for, or to let begin.
#if defined(__NVPTX__) && __CUDA_ARCH__ >= 900
#define __CHEVRONC_DEPENDENCY(step) asm volatile("griddepcontrol." step ";" : : : "memory")
#else
#define __CHEVRONC_DEPENDENCY(step)
#endif
__CHEVRONC_DEVICE void cudaGridDependencySynchronize() { __CHEVRONC_DEPENDENCY("wait"); }
__CHEVRONC_DEVICE void cudaTriggerProgrammaticLaunchCompletion() { __CHEVRONC_DEPENDENCY("launch_dependents"); }

#define __CHEVRONC_TRIPLE(name, reader) \
  __CHEVRONC_DEVICE dim3 name() { return dim3(reader##_x(), reader##_y(), reader##_z()); }

__CHEVRONC_TRIPLE(__clusterDim, __nvvm_read_ptx_sreg_cluster_nctaid)
__CHEVRONC_TRIPLE(__clusterRelativeBlockIdx, __nvvm_read_ptx_sreg_cluster_ctaid)
__CHEVRONC_TRIPLE(__clusterGridDimInClusters, __nvvm_read_ptx_sreg_nclusterid)
__CHEVRONC_TRIPLE(__clusterIdx, __nvvm_read_ptx_sreg_clusterid)
__CHEVRONC_DEVICE unsigned int __clusterRelativeBlockRank() { return __nvvm_read_ptx_sreg_cluster_ctarank(); }
__CHEVRONC_DEVICE unsigned int __clusterSizeInBlocks() { return __nvvm_read_ptx_sreg_cluster_nctarank(); }
__CHEVRONC_DEVICE unsigned int __clusterDimIsSpecified() { return __nvvm_is_explicit_cluster(); }
__CHEVRONC_DEVICE void __cluster_barrier_arrive() { __nvvm_barrier_cluster_arrive(); }
__CHEVRONC_DEVICE void __cluster_barrier_arrive_relaxed() { __nvvm_barrier_cluster_arrive_relaxed(); }
__CHEVRONC_DEVICE void __cluster_barrier_wait() { __nvvm_barrier_cluster_wait(); }
__CHEVRONC_DEVICE void __threadfence_cluster() { __nvvm_fence_sc_cluster(); }
__CHEVRONC_DEVICE unsigned int __isCtaShared(const void *p) { return __isShared(p); }
__CHEVRONC_DEVICE unsigned int __isClusterShared(const void *p) { return __nvvm_isspacep_shared_cluster(p); }
__CHEVRONC_DEVICE void *__cluster_map_shared_rank(const void *p, unsigned int rank) {
  return __nvvm_mapa((void *)p, rank);
}
__CHEVRONC_DEVICE unsigned int __cluster_query_shared_rank(const void *p) { return __nvvm_getctarank((void *)p); }

#undef __CHEVRONC_COUNTER
#undef __CHEVRONC_DEPENDENCY
#undef __CHEVRONC_TRIPLE
