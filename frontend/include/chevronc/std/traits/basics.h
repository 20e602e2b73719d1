// Constants as types, choices between types, and the adding and removing of qualifiers.
#pragma once

#include <cstddef>

// Defines `name<T>` and `name_v<T>`.
#define __CHEVRONC_PREDICATE(name, ...)                                 \
  template <class T> struct name : bool_constant<(__VA_ARGS__)> {};     \
  template <class T> inline constexpr bool name##_v = (__VA_ARGS__);

namespace std {
inline namespace __chevronc {

template <class T, T Value> struct integral_constant {
  using value_type = T;
  using type = integral_constant;
  static constexpr T value = Value;
  constexpr operator T() const { return Value; }
  constexpr T operator()() const { return Value; }
};
template <bool Value> using bool_constant = integral_constant<bool, Value>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class...> using void_t = void;
template <class T> struct __identity { using type = T; };

template <bool, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <bool Condition, class T = void> using enable_if_t = typename enable_if<Condition, T>::type;

template <bool, class Then, class Else> struct conditional { using type = Then; };
template <class Then, class Else> struct conditional<false, Then, Else> { using type = Else; };
template <bool Condition, class Then, class Else>
using conditional_t = typename conditional<Condition, Then, Else>::type;

template <class A, class B> struct is_same : false_type {};
template <class T> struct is_same<T, T> : true_type {};
template <class A, class B> inline constexpr bool is_same_v = is_same<A, B>::value;

template <class...> struct conjunction : true_type {};
template <class First, class... Rest>
struct conjunction<First, Rest...> : conditional_t<(sizeof...(Rest) && First::value), conjunction<Rest...>, First> {};
template <class... Traits> inline constexpr bool conjunction_v = conjunction<Traits...>::value;

template <class...> struct disjunction : false_type {};
template <class First, class... Rest>
struct disjunction<First, Rest...> : conditional_t<(sizeof...(Rest) && !First::value), disjunction<Rest...>, First> {};
template <class... Traits> inline constexpr bool disjunction_v = disjunction<Traits...>::value;

__CHEVRONC_PREDICATE(negation, !T::value)

template <class T> struct remove_const { using type = T; };
template <class T> struct remove_const<const T> { using type = T; };
template <class T> using remove_const_t = typename remove_const<T>::type;

template <class T> struct remove_volatile { using type = T; };
template <class T> struct remove_volatile<volatile T> { using type = T; };
template <class T> using remove_volatile_t = typename remove_volatile<T>::type;

template <class T> using remove_cv_t = remove_const_t<remove_volatile_t<T>>;
template <class T> struct remove_cv { using type = remove_cv_t<T>; };

template <class T> struct add_const { using type = const T; };
template <class T> using add_const_t = typename add_const<T>::type;
template <class T> struct add_volatile { using type = volatile T; };
template <class T> using add_volatile_t = typename add_volatile<T>::type;
template <class T> struct add_cv { using type = const volatile T; };
template <class T> using add_cv_t = typename add_cv<T>::type;

template <class T> struct remove_reference { using type = T; };
template <class T> struct remove_reference<T &> { using type = T; };
template <class T> struct remove_reference<T &&> { using type = T; };
template <class T> using remove_reference_t = typename remove_reference<T>::type;
template <class T> using __plain = remove_cv_t<remove_reference_t<T>>;

// There is no reference to `void`.
template <class T, class = void> struct __references {
  using lvalue = T;
  using rvalue = T;
};
template <class T> struct __references<T, void_t<T &>> {
  using lvalue = T &;
  using rvalue = T &&;
};
template <class T> using add_lvalue_reference_t = typename __references<T>::lvalue;
template <class T> struct add_lvalue_reference { using type = add_lvalue_reference_t<T>; };
template <class T> using add_rvalue_reference_t = typename __references<T>::rvalue;
template <class T> struct add_rvalue_reference { using type = add_rvalue_reference_t<T>; };

template <class T> __CHEVRONC_BOTH_SIDES add_rvalue_reference_t<T> declval() noexcept;

}
}
