// The operators as objects, and `hash`.
#pragma once

#include <type_traits>

#define __CHEVRONC_BINARY(name, Result, op)                                                          \
  template <class T = void> struct name {                                                            \
    constexpr Result operator()(const T &a, const T &b) const { return a op b; }                     \
  };                                                                                                 \
  template <> struct name<void> {                                                                    \
    using is_transparent = void;                                                                     \
    template <class A, class B> constexpr auto operator()(A &&a, B &&b) const { return a op b; }     \
  };

#define __CHEVRONC_UNARY(name, Result, op)                                                           \
  template <class T = void> struct name {                                                            \
    constexpr Result operator()(const T &a) const { return op a; }                                   \
  };                                                                                                 \
  template <> struct name<void> {                                                                    \
    template <class A> constexpr auto operator()(A &&a) const { return op a; }                       \
  };

namespace std {
inline namespace __chevronc {

__CHEVRONC_BINARY(plus, T, +)
__CHEVRONC_BINARY(minus, T, -)
__CHEVRONC_BINARY(multiplies, T, *)
__CHEVRONC_BINARY(divides, T, /)
__CHEVRONC_BINARY(modulus, T, %)
__CHEVRONC_BINARY(bit_and, T, &)
__CHEVRONC_BINARY(bit_or, T, |)
__CHEVRONC_BINARY(bit_xor, T, ^)
__CHEVRONC_BINARY(equal_to, bool, ==)
__CHEVRONC_BINARY(not_equal_to, bool, !=)
__CHEVRONC_BINARY(less, bool, <)
__CHEVRONC_BINARY(greater, bool, >)
__CHEVRONC_BINARY(less_equal, bool, <=)
__CHEVRONC_BINARY(greater_equal, bool, >=)
__CHEVRONC_BINARY(logical_and, bool, &&)
__CHEVRONC_BINARY(logical_or, bool, ||)
__CHEVRONC_UNARY(negate, T, -)
__CHEVRONC_UNARY(bit_not, T, ~)
__CHEVRONC_UNARY(logical_not, bool, !)

// FNV-1a.
inline size_t __hash_bytes(const void *bytes, size_t size) {
  size_t state = 0xcbf29ce484222325;
  for (size_t i = 0; i < size; i++) state = (state ^ static_cast<const unsigned char *>(bytes)[i]) * 0x100000001b3;
  return state;
}

template <class T> struct hash {
  size_t operator()(const T &value) const {
    static_assert(is_scalar_v<T>, "std::hash is not specialised for this type");
    if constexpr (is_floating_point_v<T>) {
      // The two zeros are equal, and differ in their bytes.
      double number = value == 0 ? 0 : value;
      return __hash_bytes(&number, sizeof number);
    } else {
      return (size_t)value;
    }
  }
};

}
}

#undef __CHEVRONC_BINARY
#undef __CHEVRONC_UNARY
