// The shuffles and atomic additions of a format. See family.h.

#define __SHUFFLE(name, Selector, T, Bits)                                                                        \
  __CHEVRONC_DEVICE T name##_sync(__chevronc_mask mask, T value, Selector selector, int width = warpSize) {       \
    return __builtin_bit_cast(T, name##_sync(mask, __builtin_bit_cast(Bits, value), selector, width));            \
  }                                                                                                               \
  __CHEVRONC_DEVICE T name(T value, Selector selector, int width = warpSize) {                                    \
    return __builtin_bit_cast(T, name(__builtin_bit_cast(Bits, value), selector, width));                         \
  }
#define __SHUFFLES(T, Bits)                                                   \
  __SHUFFLE(__shfl, int, T, Bits) __SHUFFLE(__shfl_up, unsigned int, T, Bits) \
  __SHUFFLE(__shfl_xor, int, T, Bits) __SHUFFLE(__shfl_down, unsigned int, T, Bits)
__SHUFFLES(__ONE, unsigned short)
__SHUFFLES(__TWO, unsigned int)

#if defined(__NVPTX__) && defined(__CUDA_ARCH__)
#define __PTX_ATOMIC(since, T, Bits, letter, type)                                          \
  if constexpr (__CUDA_ARCH__ >= since) {                                                   \
    Bits old;                                                                               \
    asm volatile("atom.add.noftz" type " %0, [%1], %2;"                                     \
                 : "=" letter(old) : "l"(address), letter(__builtin_bit_cast(Bits, value)) : "memory"); \
    return __builtin_bit_cast(T, old);                                                      \
  }
#else
#define __PTX_ATOMIC(...)
#endif

#define __ATOMIC_ADD(T, Bits, add, since, letter, type)                                            \
  __CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE T atomicAdd(T *address, T value) {                      \
    __PTX_ATOMIC(since, T, Bits, letter, type)                                                     \
    Bits expected, seen = __atomic_load_n((Bits *)address, __ATOMIC_RELAXED);                      \
    do {                                                                                           \
      expected = seen;                                                                             \
      const T sum = add(__builtin_bit_cast(T, seen), value);                                       \
      seen = atomicCAS((Bits *)address, expected, __builtin_bit_cast(Bits, sum));                  \
    } while (seen != expected);                                                                    \
    return __builtin_bit_cast(T, seen);                                                            \
  }
__ATOMIC_ADD(__TWO, unsigned int, __hadd2_rn, __BY_FORMAT(600, 900), "r", __PTX_PAIR)

#if defined(__SPIRV__) && !defined(__AMDGCN__)
// OpenCL has no atomic operations on 16 bits, so this exchanges the word around the value.
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE __ONE atomicAdd(__ONE *address, __ONE value) {
  const unsigned int is_high = (unsigned long)address / 2 % 2, shift = 16 * is_high;
  unsigned int *word = (unsigned int *)(address - is_high), expected, seen = *word;
  do {
    expected = seen;
    const unsigned int sum = __hadd_rn(__FROM_BITS(seen >> shift), value).__x;
    seen = atomicCAS(word, expected, (seen & ~(0xffffu << shift)) | sum << shift);
  } while (seen != expected);
  return __FROM_BITS(seen >> shift);
}
#else
__ATOMIC_ADD(__ONE, unsigned short, __hadd_rn, __BY_FORMAT(700, 900), "h", __PTX_TYPE)
#endif

#ifdef __HIP__
__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE __ONE unsafeAtomicAdd(__ONE *address, __ONE value) {
  return atomicAdd(address, value);
}

__CHEVRONC_REPLACEABLE __CHEVRONC_DEVICE __TWO unsafeAtomicAdd(__TWO *address, __TWO value) {
#if defined(__AMDGCN__) && (defined(__gfx942__) || defined(__gfx950__))
  unsigned int old;
  asm volatile("flat_atomic_pk_add_" __BY_FORMAT("f16", "bf16") " %0, %1, %2 sc0\n\ts_waitcnt vmcnt(0) lgkmcnt(0)"
               : "=&v"(old) : "v"(address), "v"(__builtin_bit_cast(unsigned int, value)) : "memory");
  return __builtin_bit_cast(__TWO, old);
#else
  return atomicAdd(address, value);
#endif
}
#endif

#undef __SHUFFLE
#undef __SHUFFLES
#undef __PTX_ATOMIC
#undef __ATOMIC_ADD
