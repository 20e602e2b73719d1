// What can be done with a type, found by trying it.
#pragma once

#include <chevronc/std/traits/transformations.h>

namespace std {
inline namespace __chevronc {

template <class T> __CHEVRONC_BOTH_SIDES void __accept(T);

template <class From, class To, class = void>
struct __converts : bool_constant<(is_void_v<From> && is_void_v<To>)> {};
template <class From, class To>
struct __converts<From, To, decltype(std::__accept<To>(std::declval<From>()))> : bool_constant<!is_array_v<To>> {};
template <class From, class To> struct is_convertible : __converts<From, To> {};
template <class From, class To> inline constexpr bool is_convertible_v = __converts<From, To>::value;

// With one argument `T(x)` is a cast, which can do more than an initialisation.
template <class T, class... Arguments> struct __is_no_cast : true_type {};
template <class T, class From>
struct __is_no_cast<T, From>
    : bool_constant<(__is_class(T) || __is_union(T) || is_convertible_v<From, T> ||
                     (is_class_v<remove_reference_t<From>> && !is_reference_v<T>))> {};

template <class Void, class T, class... Arguments> struct __constructs : false_type {};
template <class T, class... Arguments>
struct __constructs<void_t<decltype(T(std::declval<Arguments>()...))>, T, Arguments...>
    : bool_constant<(!is_void_v<T> && __is_no_cast<T, Arguments...>::value)> {};
template <class T, class... Arguments> struct is_constructible : __constructs<void, T, Arguments...> {};
template <class T, class... Arguments>
inline constexpr bool is_constructible_v = __constructs<void, T, Arguments...>::value;

__CHEVRONC_PREDICATE(is_default_constructible, is_constructible_v<remove_all_extents_t<T>>)
__CHEVRONC_PREDICATE(is_copy_constructible, is_constructible_v<T, add_lvalue_reference_t<const T>>)
__CHEVRONC_PREDICATE(is_move_constructible, is_constructible_v<T, T>)

template <class To, class From, class = void> struct __assigns : false_type {};
template <class To, class From>
struct __assigns<To, From, void_t<decltype(std::declval<To>() = std::declval<From>())>> : true_type {};
template <class To, class From> struct is_assignable : __assigns<To, From> {};
template <class To, class From> inline constexpr bool is_assignable_v = __assigns<To, From>::value;

__CHEVRONC_PREDICATE(is_copy_assignable, is_assignable_v<add_lvalue_reference_t<T>, add_lvalue_reference_t<const T>>)
__CHEVRONC_PREDICATE(is_move_assignable, is_assignable_v<add_lvalue_reference_t<T>, T>)

template <class T, class = void> struct __destroys : is_reference<T> {};
template <class T> struct __destroys<T, decltype(std::declval<T &>().~T())> : true_type {};
__CHEVRONC_PREDICATE(is_destructible, __destroys<remove_all_extents_t<T>>::value)

}
}
