// The structs of a format. See family.h.

// HIP's structs can also be read as the compiler's own 16-bit types.
#if defined(__HIP__)
#define __NATIVE __BY_FORMAT(_Float16, __bf16)
#define __NATIVE2 __BY_FORMAT(_Float16_2, __bf16_2)
#endif

#if defined(__HIP__) && __BY_FORMAT(1, 0)
struct __RAW { union { _Float16 data; unsigned short x; }; };
#else
struct __RAW { unsigned short x; };
#endif

struct __ONE;
__CHEVRONC_HOST_DEVICE float __NAME(__, 2float)(__ONE value);

// What the members convert by. conversions.h defines them.
#define __DECLARE_FROM(T, function) __CHEVRONC_HOST_DEVICE __ONE function(T value);
#define __DECLARE_TO(T, name) __CHEVRONC_HOST_DEVICE T __NAME(__, 2##name##_rz)(__ONE value);
#define __DECLARE_BOTH(T, name) __DECLARE_FROM(T, __NAME(__##name##2, _rn)) __DECLARE_TO(T, name)
__DECLARE_FROM(double, __NAME(__double2, ))
__DECLARE_TO(signed char, char) __DECLARE_TO(unsigned char, uchar)
__DECLARE_BOTH(short, short) __DECLARE_BOTH(unsigned short, ushort)
__DECLARE_BOTH(int, int) __DECLARE_BOTH(unsigned int, uint)
__DECLARE_BOTH(long long, ll) __DECLARE_BOTH(unsigned long long, ull)

#ifdef __CHEVRONC_HIP_FLOAT16
#define __ASSIGNMENT(T)
#else
#define __ASSIGNMENT(T) __CHEVRONC_HOST_DEVICE __ONE &operator=(T value) { return *this = __ONE(value); }
#endif
#define __FROM(T, bits) __CHEVRONC_HOST_DEVICE __ONE(T value) : __x(bits) {} __ASSIGNMENT(T)
#define __TO(T, name) __CHEVRONC_HOST_DEVICE operator T() const { return __NAME(__, 2##name##_rz)(*this); }
#define __BOTH_WAYS(T, name) __FROM(T, __NAME(__##name##2, _rn)(value).__x) __TO(T, name)

struct __ONE {
  unsigned short __x;

  __ONE() = default;
  __CHEVRONC_HOST_DEVICE constexpr __ONE(const __RAW &raw) : __x(raw.x) {}
  __CHEVRONC_HOST_DEVICE operator __RAW() const { return __builtin_bit_cast(__RAW, __x); }

  // A volatile value is read and written by way of its bits.
  __CHEVRONC_HOST_DEVICE operator __RAW() const volatile { return __builtin_bit_cast(__RAW, (unsigned short)+__x); }
  __CHEVRONC_HOST_DEVICE __ONE &operator=(const __RAW &raw) { __x = raw.x; return *this; }
  __CHEVRONC_HOST_DEVICE volatile __ONE &operator=(const __RAW &raw) volatile { __x = raw.x; return *this; }
  __CHEVRONC_HOST_DEVICE volatile __ONE &operator=(const volatile __RAW &raw) volatile { __x = raw.x; return *this; }

#ifndef __NO_CONVERSIONS
  __FROM(float, __FORMAT::narrow(value))
  __FROM(double, __NAME(__double2, )(value).__x)
  __CHEVRONC_HOST_DEVICE operator float() const { return __NAME(__, 2float)(*this); }

#if defined(__HIP__)
  __FROM(__NATIVE, __builtin_bit_cast(unsigned short, value))
  __CHEVRONC_HOST_DEVICE operator __NATIVE() const { return __builtin_bit_cast(__NATIVE, __x); }
#elif !defined(__CHEVRONC_HIP_FLOAT16) && __BY_FORMAT(1, 0)
  __CHEVRONC_HOST_DEVICE explicit __half(__nv_bfloat16 value);
#elif !defined(__CHEVRONC_HIP_FLOAT16)
  __CHEVRONC_HOST_DEVICE explicit __nv_bfloat16(__half value) : __nv_bfloat16(__half2float(value)) {}
#endif

#ifndef __NO_INTEGERS
  __BOTH_WAYS(short, short) __BOTH_WAYS(unsigned short, ushort)
  __BOTH_WAYS(int, int) __BOTH_WAYS(unsigned int, uint)
  __BOTH_WAYS(long, ll) __BOTH_WAYS(unsigned long, ull)
  __BOTH_WAYS(long long, ll) __BOTH_WAYS(unsigned long long, ull)
  __TO(signed char, char) __TO(unsigned char, uchar)
  __CHEVRONC_HOST_DEVICE operator char() const { return __chevronc_float16_to_integer<char>(__WIDEN(*this)); }
  __CHEVRONC_HOST_DEVICE operator bool() const { return __x & __FORMAT::magnitude; }
#endif
#endif
};

#if defined(__HIP__) && __BY_FORMAT(1, 0)
struct __RAW2 { union { _Float16_2 data; struct { __RAW x, y; }; }; };
#else
struct alignas(4) __RAW2 { unsigned short x, y; };
#endif

struct alignas(4) __TWO {
#if defined(__HIP__) && __BY_FORMAT(1, 0)
  union { struct { __ONE x, y; }; _Float16_2 data; };
#else
  __ONE x, y;
#endif

  __TWO() = default;
  __CHEVRONC_HOST_DEVICE constexpr __TWO(const __ONE &x, const __ONE &y) : x(x), y(y) {}
  __CHEVRONC_HOST_DEVICE __TWO(const __RAW2 &raw) { __builtin_memcpy((void *)this, &raw, sizeof raw); }
  __CHEVRONC_HOST_DEVICE operator __RAW2() const {
    __RAW2 raw;
    __builtin_memcpy(&raw, (const void *)this, sizeof raw);
    return raw;
  }

#if !defined(__CHEVRONC_HIP_FLOAT16) && !defined(__CUDA_ARCH__)
  // NVIDIA's pair has a copy constructor, so host code that is built with its header passes one by address.
  __CHEVRONC_HOST_DEVICE constexpr __TWO(const __TWO &other) : x(other.x), y(other.y) {}
  __TWO &operator=(const __TWO &) = default;
#endif

#if defined(__HIP__)
  __CHEVRONC_HOST_DEVICE __TWO(__NATIVE2 both) { *this = __builtin_bit_cast(__TWO, both); }
  __CHEVRONC_HOST_DEVICE operator __NATIVE2() const { return __builtin_bit_cast(__NATIVE2, *this); }
#endif
#if defined(__CHEVRONC_HIP_FLOAT16) && __BY_FORMAT(0, 1)
  __CHEVRONC_HOST_DEVICE operator float2() const { return make_float2(__WIDEN(x), __WIDEN(y)); }
#endif
};

#undef __NATIVE
#undef __NATIVE2
#undef __DECLARE_FROM
#undef __DECLARE_TO
#undef __DECLARE_BOTH
#undef __ASSIGNMENT
#undef __FROM
#undef __TO
#undef __BOTH_WAYS
