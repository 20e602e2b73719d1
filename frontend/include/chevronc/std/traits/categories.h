// What kind of type a type is.
#pragma once

#include <chevronc/std/traits/basics.h>

namespace std {
inline namespace __chevronc {

enum class __category {
  other, nothing, null, integer, floating, array, pointer, member_pointer, lvalue_reference, rvalue_reference
};

template <class T> struct __classify { static constexpr __category value = __category::other; };

#define __CHEVRONC_CLASSIFY(category, ...) \
  struct __classify<__VA_ARGS__> { static constexpr __category value = __category::category; }
template <> __CHEVRONC_CLASSIFY(nothing, void);
template <> __CHEVRONC_CLASSIFY(null, nullptr_t);
template <> __CHEVRONC_CLASSIFY(integer, bool);
template <> __CHEVRONC_CLASSIFY(integer, char);
template <> __CHEVRONC_CLASSIFY(integer, signed char);
template <> __CHEVRONC_CLASSIFY(integer, unsigned char);
template <> __CHEVRONC_CLASSIFY(integer, wchar_t);
template <> __CHEVRONC_CLASSIFY(integer, char16_t);
template <> __CHEVRONC_CLASSIFY(integer, char32_t);
template <> __CHEVRONC_CLASSIFY(integer, short);
template <> __CHEVRONC_CLASSIFY(integer, unsigned short);
template <> __CHEVRONC_CLASSIFY(integer, int);
template <> __CHEVRONC_CLASSIFY(integer, unsigned int);
template <> __CHEVRONC_CLASSIFY(integer, long);
template <> __CHEVRONC_CLASSIFY(integer, unsigned long);
template <> __CHEVRONC_CLASSIFY(integer, long long);
template <> __CHEVRONC_CLASSIFY(integer, unsigned long long);
template <> __CHEVRONC_CLASSIFY(floating, float);
template <> __CHEVRONC_CLASSIFY(floating, double);
template <> __CHEVRONC_CLASSIFY(floating, long double);
template <class T> __CHEVRONC_CLASSIFY(array, T[]);
template <class T, size_t N> __CHEVRONC_CLASSIFY(array, T[N]);
template <class T> __CHEVRONC_CLASSIFY(pointer, T *);
template <class T, class Class> __CHEVRONC_CLASSIFY(member_pointer, T Class::*);
template <class T> __CHEVRONC_CLASSIFY(lvalue_reference, T &);
template <class T> __CHEVRONC_CLASSIFY(rvalue_reference, T &&);
#undef __CHEVRONC_CLASSIFY

template <class T> inline constexpr __category __category_of = __classify<remove_cv_t<T>>::value;

__CHEVRONC_PREDICATE(is_const, !is_same_v<T, remove_const_t<T>>)
__CHEVRONC_PREDICATE(is_volatile, !is_same_v<T, remove_volatile_t<T>>)

__CHEVRONC_PREDICATE(is_void, __category_of<T> == __category::nothing)
__CHEVRONC_PREDICATE(is_null_pointer, __category_of<T> == __category::null)
__CHEVRONC_PREDICATE(is_integral, __category_of<T> == __category::integer)
__CHEVRONC_PREDICATE(is_floating_point, __category_of<T> == __category::floating)
__CHEVRONC_PREDICATE(is_array, __category_of<T> == __category::array)
__CHEVRONC_PREDICATE(is_pointer, __category_of<T> == __category::pointer)
__CHEVRONC_PREDICATE(is_member_pointer, __category_of<T> == __category::member_pointer)
__CHEVRONC_PREDICATE(is_lvalue_reference, __category_of<T> == __category::lvalue_reference)
__CHEVRONC_PREDICATE(is_rvalue_reference, __category_of<T> == __category::rvalue_reference)
__CHEVRONC_PREDICATE(is_enum, __is_enum(T))
__CHEVRONC_PREDICATE(is_union, __is_union(T))
__CHEVRONC_PREDICATE(is_class, __is_class(T))

__CHEVRONC_PREDICATE(is_reference, !is_same_v<T, remove_reference_t<T>>)
// Only functions and references cannot be made const.
__CHEVRONC_PREDICATE(is_function, !is_const_v<const T> && !is_reference_v<T>)
__CHEVRONC_PREDICATE(is_arithmetic, is_integral_v<T> || is_floating_point_v<T>)
__CHEVRONC_PREDICATE(is_fundamental, is_arithmetic_v<T> || is_void_v<T> || is_null_pointer_v<T>)
__CHEVRONC_PREDICATE(is_compound, !is_fundamental_v<T>)
__CHEVRONC_PREDICATE(is_object, is_const_v<const T> && !is_void_v<T>)
__CHEVRONC_PREDICATE(is_scalar, is_object_v<T> && !is_array_v<T> && !__is_class(T) && !__is_union(T))

template <class T> struct __member_pointer { using member = void; };
template <class T, class Class> struct __member_pointer<T Class::*> {
  using member = T;
  using owner = Class;
};
__CHEVRONC_PREDICATE(is_member_function_pointer, is_function_v<typename __member_pointer<remove_cv_t<T>>::member>)
__CHEVRONC_PREDICATE(is_member_object_pointer, is_member_pointer_v<T> && !is_member_function_pointer_v<T>)

template <class T, bool = is_arithmetic_v<T>> struct __has_sign : false_type {};
template <class T> struct __has_sign<T, true> : bool_constant<(T(-1) < T(0))> {};
__CHEVRONC_PREDICATE(is_signed, __has_sign<T>::value)
__CHEVRONC_PREDICATE(is_unsigned, is_arithmetic_v<T> && !__has_sign<T>::value)

__CHEVRONC_PREDICATE(is_empty, __is_empty(T))
__CHEVRONC_PREDICATE(is_polymorphic, __is_polymorphic(T))
__CHEVRONC_PREDICATE(is_abstract, __is_abstract(T))
__CHEVRONC_PREDICATE(is_aggregate, __is_aggregate(T))
__CHEVRONC_PREDICATE(is_trivial, __is_trivial(T))
__CHEVRONC_PREDICATE(is_trivially_copyable, __is_trivially_copyable(T))
__CHEVRONC_PREDICATE(is_trivially_destructible, __is_trivially_destructible(T))
__CHEVRONC_PREDICATE(is_standard_layout, __is_standard_layout(T))
__CHEVRONC_PREDICATE(is_pod, __is_trivial(T) && __is_standard_layout(T))

template <class Base, class Derived> struct is_base_of : bool_constant<__is_base_of(Base, Derived)> {};
template <class Base, class Derived> inline constexpr bool is_base_of_v = __is_base_of(Base, Derived);

template <class T> struct alignment_of : integral_constant<size_t, alignof(T)> {};
template <class T> inline constexpr size_t alignment_of_v = alignof(T);

}
}
