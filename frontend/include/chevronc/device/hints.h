// Loads and stores of global memory that tell the caches what to do.
//
// Each one but `__ldg` really happens, so a loop can wait on `__ldcg` for another block's `__stcg`. An object moves in
// words as large as its alignment allows, which for NVIDIA makes one instruction of each of the vendor's types.
#pragma once

#include <chevronc/qualifiers.h>

enum __chevronc_hint { __chevronc_nc, __chevronc_ca, __chevronc_cg, __chevronc_cs, __chevronc_lu, __chevronc_cv,
                       __chevronc_wb, __chevronc_wt };

template <int Alignment> struct __chevronc_word { typedef unsigned long long type; };
template <> struct __chevronc_word<1> { typedef unsigned char type; };
template <> struct __chevronc_word<2> { typedef unsigned short type; };
template <> struct __chevronc_word<4> { typedef unsigned int type; };

#ifdef __NVPTX__

struct __chevronc_quad { unsigned int x, y, z, w; };
template <> struct __chevronc_word<16> { typedef __chevronc_quad type; };
template <> struct __chevronc_word<32> { typedef __chevronc_quad type; };

// Only the branch of the constant `Hint` is compiled. `.nc` promises that nothing writes the memory meanwhile.
#define __CHEVRONC_LOAD(Word, form, ...)                                                                    \
  template <__chevronc_hint Hint> __CHEVRONC_DEVICE void __chevronc_load(Word &word, const Word *address) { \
    if (Hint == __chevronc_nc) asm volatile("ld.global.nc" form : __VA_ARGS__ : "l"(address));              \
    if (Hint == __chevronc_ca) asm volatile("ld.global.ca" form : __VA_ARGS__ : "l"(address) : "memory");   \
    if (Hint == __chevronc_cg) asm volatile("ld.global.cg" form : __VA_ARGS__ : "l"(address) : "memory");   \
    if (Hint == __chevronc_cs) asm volatile("ld.global.cs" form : __VA_ARGS__ : "l"(address) : "memory");   \
    if (Hint == __chevronc_lu) asm volatile("ld.global.lu" form : __VA_ARGS__ : "l"(address) : "memory");   \
    if (Hint == __chevronc_cv) asm volatile("ld.global.cv" form : __VA_ARGS__ : "l"(address) : "memory");   \
  }

#define __CHEVRONC_STORE(Word, form, ...)                                                                  \
  template <__chevronc_hint Hint> __CHEVRONC_DEVICE void __chevronc_store(Word word, Word *address) {      \
    if (Hint == __chevronc_wb) asm volatile("st.global.wb" form : : "l"(address), __VA_ARGS__ : "memory"); \
    if (Hint == __chevronc_cg) asm volatile("st.global.cg" form : : "l"(address), __VA_ARGS__ : "memory"); \
    if (Hint == __chevronc_cs) asm volatile("st.global.cs" form : : "l"(address), __VA_ARGS__ : "memory"); \
    if (Hint == __chevronc_wt) asm volatile("st.global.wt" form : : "l"(address), __VA_ARGS__ : "memory"); \
  }

__CHEVRONC_LOAD(unsigned char, ".u8 %0, [%1];", "=h"(word))
__CHEVRONC_LOAD(unsigned short, ".u16 %0, [%1];", "=h"(word))
__CHEVRONC_LOAD(unsigned int, ".u32 %0, [%1];", "=r"(word))
__CHEVRONC_LOAD(unsigned long long, ".u64 %0, [%1];", "=l"(word))
__CHEVRONC_LOAD(__chevronc_quad, ".v4.u32 {%0, %1, %2, %3}, [%4];",
                "=r"(word.x), "=r"(word.y), "=r"(word.z), "=r"(word.w))
__CHEVRONC_STORE(unsigned char, ".u8 [%0], %1;", "h"(word))
__CHEVRONC_STORE(unsigned short, ".u16 [%0], %1;", "h"(word))
__CHEVRONC_STORE(unsigned int, ".u32 [%0], %1;", "r"(word))
__CHEVRONC_STORE(unsigned long long, ".u64 [%0], %1;", "l"(word))
__CHEVRONC_STORE(__chevronc_quad, ".v4.u32 [%0], {%1, %2, %3, %4};",
                 "r"(word.x), "r"(word.y), "r"(word.z), "r"(word.w))

#undef __CHEVRONC_LOAD
#undef __CHEVRONC_STORE

#elif defined(__chevronc_cpu_device__)

// Here `volatile` would also keep a warp's lanes in step, which costs far more.
template <__chevronc_hint, class Word> __CHEVRONC_DEVICE void __chevronc_load(Word &word, const Word *address) {
  word = __atomic_load_n(address, __ATOMIC_RELAXED);
}
template <__chevronc_hint, class Word> __CHEVRONC_DEVICE void __chevronc_store(Word word, Word *address) {
  __atomic_store_n(address, word, __ATOMIC_RELAXED);
}

#else

template <__chevronc_hint, class Word>
__CHEVRONC_DEVICE void __chevronc_load(Word &word, const volatile Word *address) {
  word = *address;
}
template <__chevronc_hint, class Word> __CHEVRONC_DEVICE void __chevronc_store(Word word, volatile Word *address) {
  *address = word;
}

#endif

// An object as its words. A loop over them would look like a wait to the CPU device, and make the thread yield.
template <class Word, int Count> struct __chevronc_words {
  Word first;
  __chevronc_words<Word, Count - 1> rest;
  template <__chevronc_hint Hint> __CHEVRONC_DEVICE void load(const Word *address) {
    __chevronc_load<Hint>(first, address);
    rest.template load<Hint>(address + 1);
  }
  template <__chevronc_hint Hint> __CHEVRONC_DEVICE void store(Word *address) const {
    __chevronc_store<Hint>(first, address);
    rest.template store<Hint>(address + 1);
  }
};

template <class Word> struct __chevronc_words<Word, 1> {
  Word only;
  template <__chevronc_hint Hint> __CHEVRONC_DEVICE void load(const Word *address) {
    __chevronc_load<Hint>(only, address);
  }
  template <__chevronc_hint Hint> __CHEVRONC_DEVICE void store(Word *address) const {
    __chevronc_store<Hint>(only, address);
  }
};

template <__chevronc_hint Hint, class T> __CHEVRONC_DEVICE T __chevronc_load_object(const T *address) {
  typedef typename __chevronc_word<alignof(T)>::type Word;
  __chevronc_words<Word, sizeof(T) / sizeof(Word)> words;
  words.template load<Hint>((const Word *)address);
  return __builtin_bit_cast(T, words);
}

template <__chevronc_hint Hint, class T> __CHEVRONC_DEVICE void __chevronc_store_object(T *address, const T &value) {
  typedef typename __chevronc_word<alignof(T)>::type Word;
  typedef __chevronc_words<Word, sizeof(T) / sizeof(Word)> Words;
  __builtin_bit_cast(Words, value).template store<Hint>((Word *)address);
}

#define __CHEVRONC_HINTED_LOAD(name, hint) \
  template <class T> __CHEVRONC_DEVICE T name(const T *address) { return __chevronc_load_object<hint>(address); }
#define __CHEVRONC_HINTED_STORE(name, hint)                                                             \
  template <class T> __CHEVRONC_DEVICE void name(T *address, typename __chevronc_same<T>::type value) { \
    __chevronc_store_object<hint>(address, value);                                                      \
  }

#ifdef __NVPTX__
__CHEVRONC_HINTED_LOAD(__ldg, __chevronc_nc)
#else
template <class T> __CHEVRONC_DEVICE T __ldg(const T *address) { return *address; }
#endif
__CHEVRONC_HINTED_LOAD(__ldca, __chevronc_ca)
__CHEVRONC_HINTED_LOAD(__ldcg, __chevronc_cg)
__CHEVRONC_HINTED_LOAD(__ldcs, __chevronc_cs)
__CHEVRONC_HINTED_LOAD(__ldlu, __chevronc_lu)
__CHEVRONC_HINTED_LOAD(__ldcv, __chevronc_cv)
__CHEVRONC_HINTED_STORE(__stwb, __chevronc_wb)
__CHEVRONC_HINTED_STORE(__stcg, __chevronc_cg)
__CHEVRONC_HINTED_STORE(__stcs, __chevronc_cs)
__CHEVRONC_HINTED_STORE(__stwt, __chevronc_wt)

#ifdef __HIP__
// clang's hint that an object will not be used again soon. These accesses are plain ones.
template <class T> __CHEVRONC_HOST_DEVICE T __builtin_nontemporal_load(const T *address) { return *address; }
template <class T>
__CHEVRONC_HOST_DEVICE void __builtin_nontemporal_store(typename __chevronc_same<T>::type value, T *address) {
  *address = value;
}
#endif

#undef __CHEVRONC_HINTED_LOAD
#undef __CHEVRONC_HINTED_STORE
