// HIP's vectors are instances of one template, whose name is part of the ABI. Unlike CUDA's they have constructors
// and arithmetic.
#pragma once

#include <chevronc/qualifiers.h>

template <class T, unsigned int N> struct HIP_vector_type;

#define __CHEVRONC_MEMBERS                                                       \
  typedef T value_type;                                                          \
  HIP_vector_type() = default;                                                   \
  __CHEVRONC_HOST_DEVICE T &operator[](unsigned long index) { return (&x)[index]; } \
  __CHEVRONC_HOST_DEVICE const T &operator[](unsigned long index) const { return (&x)[index]; }

template <class T> struct HIP_vector_type<T, 1> {
  T x;

  __CHEVRONC_MEMBERS
  __host__ __device__ constexpr HIP_vector_type(T x) : x(x) {}
};

template <class T> struct HIP_vector_type<T, 2> {
  alignas(2 * sizeof(T)) T x;
  T y;

  __CHEVRONC_MEMBERS
  __host__ __device__ constexpr explicit HIP_vector_type(T all) : x(all), y(all) {}
  template <class X, class Y> __host__ __device__ constexpr HIP_vector_type(X x, Y y) : x(x), y(y) {}
};

template <class T> struct HIP_vector_type<T, 3> {
  T x, y, z;

  __CHEVRONC_MEMBERS
  __host__ __device__ constexpr explicit HIP_vector_type(T all) : x(all), y(all), z(all) {}
  template <class X, class Y, class Z>
  __host__ __device__ constexpr HIP_vector_type(X x, Y y, Z z) : x(x), y(y), z(z) {}
};

template <class T> struct HIP_vector_type<T, 4> {
  alignas(4 * sizeof(T)) T x;
  T y, z, w;

  __CHEVRONC_MEMBERS
  __host__ __device__ constexpr explicit HIP_vector_type(T all) : x(all), y(all), z(all), w(all) {}
  template <class X, class Y, class Z, class W>
  __host__ __device__ constexpr HIP_vector_type(X x, Y y, Z z, W w) : x(x), y(y), z(z), w(w) {}
};

#define __CHEVRONC_OPERATOR template <class T, unsigned int N> __CHEVRONC_HOST_DEVICE
#define __CHEVRONC_VECTOR HIP_vector_type<T, N>
#define __CHEVRONC_SCALAR typename __chevronc_same<T>::type

// No form is written in terms of another, since a program may define that other one in terms of the first.
#define __CHEVRONC_EACH(statement) for (unsigned int i = 0; i < N; i++) statement;
#define __CHEVRONC_ITEM(vector) ((T *)&vector)[i]

#define __CHEVRONC_ELEMENTWISE(op, op_assign)                                                           \
  __CHEVRONC_OPERATOR __CHEVRONC_VECTOR &operator op_assign(__CHEVRONC_VECTOR &a, __CHEVRONC_VECTOR b) { \
    __CHEVRONC_EACH(__CHEVRONC_ITEM(a) op_assign __CHEVRONC_ITEM(b)) return a;                          \
  }                                                                                                     \
  __CHEVRONC_OPERATOR __CHEVRONC_VECTOR &operator op_assign(__CHEVRONC_VECTOR &a, __CHEVRONC_SCALAR b) { \
    __CHEVRONC_EACH(__CHEVRONC_ITEM(a) op_assign b) return a;                                           \
  }                                                                                                     \
  __CHEVRONC_OPERATOR __CHEVRONC_VECTOR operator op(__CHEVRONC_VECTOR a, __CHEVRONC_VECTOR b) {         \
    __CHEVRONC_EACH(__CHEVRONC_ITEM(a) op_assign __CHEVRONC_ITEM(b)) return a;                          \
  }                                                                                                     \
  __CHEVRONC_OPERATOR __CHEVRONC_VECTOR operator op(__CHEVRONC_VECTOR a, __CHEVRONC_SCALAR b) {         \
    __CHEVRONC_EACH(__CHEVRONC_ITEM(a) op_assign b) return a;                                           \
  }                                                                                                     \
  __CHEVRONC_OPERATOR __CHEVRONC_VECTOR operator op(__CHEVRONC_SCALAR a, __CHEVRONC_VECTOR b) {         \
    __CHEVRONC_EACH(__CHEVRONC_ITEM(b) = a op __CHEVRONC_ITEM(b)) return b;                             \
  }

__CHEVRONC_ELEMENTWISE(+, +=)
__CHEVRONC_ELEMENTWISE(-, -=)
__CHEVRONC_ELEMENTWISE(*, *=)
__CHEVRONC_ELEMENTWISE(/, /=)
__CHEVRONC_ELEMENTWISE(%, %=)
__CHEVRONC_ELEMENTWISE(&, &=)
__CHEVRONC_ELEMENTWISE(|, |=)
__CHEVRONC_ELEMENTWISE(^, ^=)
__CHEVRONC_ELEMENTWISE(<<, <<=)
__CHEVRONC_ELEMENTWISE(>>, >>=)

#define __CHEVRONC_STEP(op)                                                      \
  __CHEVRONC_OPERATOR __CHEVRONC_VECTOR &operator op(__CHEVRONC_VECTOR &a) {     \
    __CHEVRONC_EACH(op __CHEVRONC_ITEM(a)) return a;                             \
  }                                                                              \
  __CHEVRONC_OPERATOR __CHEVRONC_VECTOR operator op(__CHEVRONC_VECTOR &a, int) { \
    const __CHEVRONC_VECTOR old = a;                                             \
    __CHEVRONC_EACH(op __CHEVRONC_ITEM(a)) return old;                           \
  }

__CHEVRONC_STEP(++)
__CHEVRONC_STEP(--)

__CHEVRONC_OPERATOR __CHEVRONC_VECTOR operator-(__CHEVRONC_VECTOR a) {
  __CHEVRONC_EACH(__CHEVRONC_ITEM(a) = -__CHEVRONC_ITEM(a)) return a;
}
__CHEVRONC_OPERATOR __CHEVRONC_VECTOR operator~(__CHEVRONC_VECTOR a) {
  __CHEVRONC_EACH(__CHEVRONC_ITEM(a) = ~__CHEVRONC_ITEM(a)) return a;
}
__CHEVRONC_OPERATOR bool operator==(__CHEVRONC_VECTOR a, __CHEVRONC_VECTOR b) {
  __CHEVRONC_EACH(if (__CHEVRONC_ITEM(a) != __CHEVRONC_ITEM(b)) return false) return true;
}
__CHEVRONC_OPERATOR bool operator!=(__CHEVRONC_VECTOR a, __CHEVRONC_VECTOR b) {
  __CHEVRONC_EACH(if (__CHEVRONC_ITEM(a) != __CHEVRONC_ITEM(b)) return true) return false;
}

// A scalar stands for a vector full of it.
#define __CHEVRONC_WITH_SCALAR(op, if_all_equal)                                        \
  __CHEVRONC_OPERATOR bool operator op(__CHEVRONC_VECTOR a, __CHEVRONC_SCALAR b) {      \
    __CHEVRONC_EACH(if (__CHEVRONC_ITEM(a) != b) return !if_all_equal) return if_all_equal; \
  }                                                                                     \
  __CHEVRONC_OPERATOR bool operator op(__CHEVRONC_SCALAR a, __CHEVRONC_VECTOR b) {      \
    __CHEVRONC_EACH(if (a != __CHEVRONC_ITEM(b)) return !if_all_equal) return if_all_equal; \
  }

__CHEVRONC_WITH_SCALAR(==, true)
__CHEVRONC_WITH_SCALAR(!=, false)

#undef __CHEVRONC_MEMBERS
#undef __CHEVRONC_STEP
#undef __CHEVRONC_WITH_SCALAR
#undef __CHEVRONC_OPERATOR
#undef __CHEVRONC_VECTOR
#undef __CHEVRONC_SCALAR
#undef __CHEVRONC_EACH
#undef __CHEVRONC_ITEM
#undef __CHEVRONC_ELEMENTWISE
