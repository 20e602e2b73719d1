// What only one vendor's GPUs have is refused on another device, where that device needs it.
// JUDGE: none
__device__ inline int unused(int x) { return __nvvm_prmt(x, x, x); }
__device__ int a(int x) { return __nvvm_prmt(x, x, x); }  // error: needs an NVIDIA GPU
__device__ int b() { return __builtin_amdgcn_s_getreg(4); }  // error: needs an AMD GPU
__device__ void c() { __barrier_sync_count(1, 64); }  // error: needs an NVIDIA GPU
__global__ void __cluster_dims__(2) d() {}  // error: needs an NVIDIA GPU of sm_90 or later
__device__ void e() { __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "block"); }  // error: the scope must be
static_assert(!__has_builtin(__nvvm_prmt) && __has_builtin(__hip_atomic_load));
