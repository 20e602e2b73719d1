// atomicAdd and its family. They are templates, so a program's own overload, such as atomicAdd for `double` or
// atomicMax for `float`, is chosen over them.
#pragma once

#include <chevronc/device_builtins.h>

template <class T> struct __chevronc_atomic_operand { enum { is_number = false, is_integer = false }; };
template <> struct __chevronc_atomic_operand<float> { enum { is_number = true, is_integer = false }; };
template <> struct __chevronc_atomic_operand<double> { enum { is_number = true, is_integer = false }; };

#define __CHEVRONC_ATOMIC_INTEGER(T) \
  template <> struct __chevronc_atomic_operand<T> { enum { is_number = true, is_integer = true }; };
__CHEVRONC_ATOMIC_INTEGER(int)
__CHEVRONC_ATOMIC_INTEGER(unsigned int)
__CHEVRONC_ATOMIC_INTEGER(long)
__CHEVRONC_ATOMIC_INTEGER(unsigned long)
__CHEVRONC_ATOMIC_INTEGER(long long)
__CHEVRONC_ATOMIC_INTEGER(unsigned long long)

#ifdef __HIP__
#define __CHEVRONC_IS_COMPARABLE is_number
#else
#define __CHEVRONC_IS_COMPARABLE is_integer
#endif

#define __CHEVRONC_ATOMIC(name, operation, kind, scope)                                                        \
  template <class T> __CHEVRONC_DEVICE T name(T *address, typename __chevronc_same<T>::type value) {           \
    static_assert(__chevronc_atomic_operand<T>::is_##kind, #name " needs a plain " #kind " of 32 or 64 bits"); \
    return __chevronc_atomic##operation(address, value, scope);                                                \
  }

#define __CHEVRONC_ATOMICS(suffix, scope)                                                                     \
  __CHEVRONC_ATOMIC(atomicExch##suffix, _exchange, number, scope)                                             \
  __CHEVRONC_ATOMIC(atomicAdd##suffix, _add, number, scope)                                                   \
  __CHEVRONC_ATOMIC(atomicSub##suffix, _sub, number, scope)                                                   \
  __CHEVRONC_ATOMIC(atomicMin##suffix, _min, number, scope)                                                   \
  __CHEVRONC_ATOMIC(atomicMax##suffix, _max, number, scope)                                                   \
  __CHEVRONC_ATOMIC(atomicAnd##suffix, _and, integer, scope)                                                  \
  __CHEVRONC_ATOMIC(atomicOr##suffix, _or, integer, scope)                                                    \
  __CHEVRONC_ATOMIC(atomicXor##suffix, _xor, integer, scope)                                                  \
  __CHEVRONC_DEVICE unsigned int atomicInc##suffix(unsigned int *address, unsigned int limit) {               \
    return __chevronc_atomic_increment(address, limit, scope);                                                \
  }                                                                                                           \
  __CHEVRONC_DEVICE unsigned int atomicDec##suffix(unsigned int *address, unsigned int limit) {               \
    return __chevronc_atomic_decrement(address, limit, scope);                                                \
  }                                                                                                           \
  template <class T>                                                                                          \
  __CHEVRONC_DEVICE T atomicCAS##suffix(T *address, typename __chevronc_same<T>::type expected,               \
                                        typename __chevronc_same<T>::type value) {                            \
    static_assert(__chevronc_atomic_operand<T>::__CHEVRONC_IS_COMPARABLE, "atomicCAS cannot take this type"); \
    return __chevronc_atomic_compare_exchange(address, expected, value, scope);                               \
  }

__CHEVRONC_ATOMICS(, __CHEVRONC_SCOPE_DEVICE)
__CHEVRONC_ATOMICS(_block, __CHEVRONC_SCOPE_BLOCK)
__CHEVRONC_ATOMICS(_system, __CHEVRONC_SCOPE_SYSTEM)

__CHEVRONC_DEVICE unsigned short atomicCAS(unsigned short *address, unsigned short expected, unsigned short value) {
  return __chevronc_atomic_compare_exchange(address, expected, value, __CHEVRONC_SCOPE_DEVICE);
}

#ifndef __HIP__

// Each element is atomic by itself.
#if defined(__NVPTX__) && __CUDA_ARCH__ >= 900
#define __CHEVRONC_VECTOR_ADD(name, scope)                                                   \
  __CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE float2 name(float2 *address, float2 v) {          \
    asm volatile("atom" scope ".global.add.v2.f32 {%0, %1}, [%2], {%0, %1};"                 \
                 : "+f"(v.x), "+f"(v.y) : "l"(address) : "memory");                          \
    return v;                                                                                \
  }                                                                                          \
  __CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE float4 name(float4 *address, float4 v) {          \
    asm volatile("atom" scope ".global.add.v4.f32 {%0, %1, %2, %3}, [%4], {%0, %1, %2, %3};" \
                 : "+f"(v.x), "+f"(v.y), "+f"(v.z), "+f"(v.w) : "l"(address) : "memory");    \
    return v;                                                                                \
  }
#else
#define __CHEVRONC_VECTOR_ADD(name, scope)                                               \
  __CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE float2 name(float2 *to, float2 v) {           \
    return {name(&to->x, v.x), name(&to->y, v.y)};                                       \
  }                                                                                      \
  __CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE float4 name(float4 *to, float4 v) {           \
    return {name(&to->x, v.x), name(&to->y, v.y), name(&to->z, v.z), name(&to->w, v.w)}; \
  }
#endif

__CHEVRONC_VECTOR_ADD(atomicAdd, "")
__CHEVRONC_VECTOR_ADD(atomicAdd_block, ".cta")
__CHEVRONC_VECTOR_ADD(atomicAdd_system, ".sys")
#undef __CHEVRONC_VECTOR_ADD

#endif

#undef __CHEVRONC_ATOMIC_INTEGER
#undef __CHEVRONC_IS_COMPARABLE
#undef __CHEVRONC_ATOMIC
#undef __CHEVRONC_ATOMICS
