// Which kind of memory an address is in, and addresses as numbers within their kind of memory.
//
// The number of an address in shared memory is its small offset there, so programs keep it in 32 bits.
#pragma once

#include <chevronc/qualifiers.h>
#include <stddef.h>

#if defined(__chevronc_cpu_device__)

// The runtime knows the memory of the running block, and has these numbers too.
enum __chevronc_space {
  __chevronc_global_space,
  __chevronc_shared_space,
  __chevronc_constant_space,
  __chevronc_local_space,
  __chevronc_parameter_space
};
extern "C" __device__ __chevronc_space __chevronc_space_of(const void *address);
extern "C" __device__ size_t __chevronc_shared_base();

__CHEVRONC_DEVICE unsigned __isShared(const void *p) { return __chevronc_space_of(p) == __chevronc_shared_space; }
__CHEVRONC_DEVICE unsigned __isConstant(const void *p) { return __chevronc_space_of(p) == __chevronc_constant_space; }
__CHEVRONC_DEVICE unsigned __isLocal(const void *p) { return __chevronc_space_of(p) == __chevronc_local_space; }
__CHEVRONC_DEVICE unsigned __isGridConstant(const void *p) {
  return __chevronc_space_of(p) == __chevronc_parameter_space;
}
// As in PTX, a kernel's parameters are a part of global memory.
__CHEVRONC_DEVICE unsigned __isGlobal(const void *p) {
  return __chevronc_space_of(p) == __chevronc_global_space || __isGridConstant(p);
}

__CHEVRONC_DEVICE size_t __cvta_generic_to_shared(const void *p) { return (size_t)p - __chevronc_shared_base(); }
__CHEVRONC_DEVICE void *__cvta_shared_to_generic(size_t offset) { return (void *)(offset + __chevronc_shared_base()); }

#elif defined(__AMDGCN__)

__CHEVRONC_DEVICE unsigned __isShared(const void *p) { return __builtin_amdgcn_is_shared(p); }
__CHEVRONC_DEVICE unsigned __isLocal(const void *p) { return __builtin_amdgcn_is_private(p); }
__CHEVRONC_DEVICE unsigned __isGlobal(const void *p) { return !__isShared(p) && !__isLocal(p); }

// The low half of a shared address is the offset, and all of them have one high half.
__CHEVRONC_DEVICE size_t __cvta_generic_to_shared(const void *p) { return (unsigned int)(size_t)p; }
__CHEVRONC_DEVICE void *__cvta_shared_to_generic(size_t offset) {
  extern __shared__ char __chevronc_any_shared[];
  return (void *)((size_t)__chevronc_any_shared >> 32 << 32 | offset);
}

#else

__CHEVRONC_DEVICE unsigned __isGlobal(const void *p) { return __nvvm_isspacep_global(p); }
__CHEVRONC_DEVICE unsigned __isShared(const void *p) { return __nvvm_isspacep_shared(p); }
__CHEVRONC_DEVICE unsigned __isConstant(const void *p) { return __nvvm_isspacep_const(p); }
__CHEVRONC_DEVICE unsigned __isLocal(const void *p) { return __nvvm_isspacep_local(p); }
__CHEVRONC_DEVICE unsigned __isGridConstant(const void *p) {
  unsigned int answer;
  asm("{ .reg .pred p; isspacep.param p, %1; selp.u32 %0, 1, 0, p; }" : "=r"(answer) : "l"(p));
  return answer;
}

#endif

#ifdef __NVPTX__

#define __CHEVRONC_CVTA(space)                                                                           \
  __device__ size_t __chevronc_to_##space(const void *) asm("llvm.nvvm.ptr.gen.to." #space);             \
  __device__ void *__chevronc_from_##space(size_t) asm("llvm.nvvm.ptr." #space ".to.gen");               \
  __CHEVRONC_DEVICE size_t __cvta_generic_to_##space(const void *p) { return __chevronc_to_##space(p); } \
  __CHEVRONC_DEVICE void *__cvta_##space##_to_generic(size_t number) { return __chevronc_from_##space(number); }

__CHEVRONC_CVTA(shared)

__CHEVRONC_DEVICE size_t __cvta_generic_to_grid_constant(const void *p) {
  size_t number;
  asm("cvta.to.param.u64 %0, %1;" : "=l"(number) : "l"(p));
  return number;
}
__CHEVRONC_DEVICE void *__cvta_grid_constant_to_generic(size_t number) {
  void *p;
  asm("cvta.param.u64 %0, %1;" : "=l"(p) : "l"(number));
  return p;
}

#else

#define __CHEVRONC_CVTA(space)                                                            \
  __CHEVRONC_DEVICE size_t __cvta_generic_to_##space(const void *p) { return (size_t)p; } \
  __CHEVRONC_DEVICE void *__cvta_##space##_to_generic(size_t number) { return (void *)number; }

__CHEVRONC_CVTA(grid_constant)

// The host's side needs only their declarations, and `spirv64` lacks them.
#if !defined(__CUDA_ARCH__) && !defined(__HIP_DEVICE_COMPILE__)
__CHEVRONC_CVTA(shared)
#endif

#endif

__CHEVRONC_CVTA(global)
__CHEVRONC_CVTA(constant)
__CHEVRONC_CVTA(local)

#undef __CHEVRONC_CVTA
