// Types made from other types.
#pragma once

#include <chevronc/std/traits/categories.h>

namespace std {
inline namespace __chevronc {

template <class T, class = remove_cv_t<T>> struct __pointee { using type = T; };
template <class T, class Pointee> struct __pointee<T, Pointee *> { using type = Pointee; };
template <class T> using remove_pointer_t = typename __pointee<T>::type;
template <class T> struct remove_pointer { using type = remove_pointer_t<T>; };
template <class T> using add_pointer_t = remove_reference_t<T> *;
template <class T> struct add_pointer { using type = add_pointer_t<T>; };

template <class T> struct remove_extent { using type = T; };
template <class T> struct remove_extent<T[]> { using type = T; };
template <class T, size_t N> struct remove_extent<T[N]> { using type = T; };
template <class T> using remove_extent_t = typename remove_extent<T>::type;

template <class T> struct remove_all_extents { using type = T; };
template <class T> struct remove_all_extents<T[]> : remove_all_extents<T> {};
template <class T, size_t N> struct remove_all_extents<T[N]> : remove_all_extents<T> {};
template <class T> using remove_all_extents_t = typename remove_all_extents<T>::type;

template <class T> struct rank : integral_constant<size_t, 0> {};
template <class T> struct rank<T[]> : integral_constant<size_t, rank<T>::value + 1> {};
template <class T, size_t N> struct rank<T[N]> : rank<T[]> {};
template <class T> inline constexpr size_t rank_v = rank<T>::value;

template <class T, unsigned Dimension = 0> struct extent : integral_constant<size_t, 0> {};
template <class T, unsigned Dimension>
struct extent<T[], Dimension> : integral_constant<size_t, (Dimension ? extent<T, Dimension - 1>::value : 0)> {};
template <class T, size_t N, unsigned Dimension>
struct extent<T[N], Dimension> : integral_constant<size_t, (Dimension ? extent<T, Dimension - 1>::value : N)> {};
template <class T, unsigned Dimension = 0> inline constexpr size_t extent_v = extent<T, Dimension>::value;

template <class T> struct decay { using type = conditional_t<is_function_v<T>, T *, remove_cv_t<T>>; };
template <class T> struct decay<T &> : decay<T> {};
template <class T> struct decay<T &&> : decay<T> {};
template <class T> struct decay<T[]> { using type = T *; };
template <class T, size_t N> struct decay<T[N]> { using type = T *; };
template <class T> using decay_t = typename decay<T>::type;

// The signed and the unsigned integer of a size.
template <size_t Size> struct __integers;
#define __CHEVRONC_INTEGERS(T)               \
  template <> struct __integers<sizeof(T)> { \
    using with_sign = signed T;              \
    using without_sign = unsigned T;         \
  };
__CHEVRONC_INTEGERS(char)
__CHEVRONC_INTEGERS(short)
__CHEVRONC_INTEGERS(int)
__CHEVRONC_INTEGERS(long)
#undef __CHEVRONC_INTEGERS

#define __CHEVRONC_MAKE(name, sign, member)                                                       \
  template <class T> struct name {                                                                \
    static_assert(is_integral_v<T> || is_enum_v<T>, #name " needs an integer or an enumeration"); \
    using type = typename __integers<sizeof(T)>::member;                                          \
  };                                                                                              \
  template <> struct name<long long> { using type = sign long long; };                            \
  template <> struct name<unsigned long long> { using type = sign long long; };                   \
  template <class T> struct name<const T> { using type = const typename name<T>::type; };         \
  template <class T> using name##_t = typename name<T>::type;
__CHEVRONC_MAKE(make_signed, signed, with_sign)
__CHEVRONC_MAKE(make_unsigned, unsigned, without_sign)
#undef __CHEVRONC_MAKE

template <class T, bool = is_enum_v<T>> struct __underlying {};
template <class T> struct __underlying<T, true> { using type = __underlying_type(T); };
template <class T> struct underlying_type : __underlying<T> {};
template <class T> using underlying_type_t = typename underlying_type<T>::type;

template <size_t Size, size_t Alignment = alignof(max_align_t)> struct aligned_storage {
  struct type { alignas(Alignment) unsigned char bytes[Size]; };
};
template <size_t Size, size_t Alignment = alignof(max_align_t)>
using aligned_storage_t = typename aligned_storage<Size, Alignment>::type;

template <class A, class B> using __either = decltype(false ? std::declval<A>() : std::declval<B>());
template <class A, class B, class = void> struct __common {};
template <class A, class B> struct __common<A, B, void_t<__either<A, B>>> : decay<__either<A, B>> {};

template <class... Types> struct common_type {};
template <class... Types> using common_type_t = typename common_type<Types...>::type;
template <class T> struct common_type<T> : decay<T> {};
// Going through the decayed types finds a program's own specialisations.
template <class A, class B>
struct common_type<A, B> : conditional_t<(is_same_v<A, decay_t<A>> && is_same_v<B, decay_t<B>>), __common<A, B>,
                                         common_type<decay_t<A>, decay_t<B>>> {};
template <class A, class B, class C, class... Rest>
struct common_type<A, B, C, Rest...> : common_type<common_type_t<A, B>, C, Rest...> {};

}
}
