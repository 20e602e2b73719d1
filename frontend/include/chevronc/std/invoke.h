// Calling whatever can be called, members included, and `reference_wrapper`.
#pragma once

#include <chevronc/std/pair.h>

namespace std {
inline namespace __chevronc {

// The object whose member is wanted, given that object, a wrapper of it or a pointer to it.
template <class Class, class T> constexpr decltype(auto) __receiver(T &&object) {
  if constexpr (is_base_of_v<Class, __plain<T>>) return static_cast<T &&>(object);
  else if constexpr (is_reference_v<__stored<T>>) return object.get();
  else return *object;
}

template <class Function, class... Arguments>
constexpr auto invoke(Function &&function, Arguments &&...arguments)
    -> decltype(static_cast<Function &&>(function)(static_cast<Arguments &&>(arguments)...)) {
  return static_cast<Function &&>(function)(static_cast<Arguments &&>(arguments)...);
}
template <class Method, class Class, class T, class... Arguments, class = enable_if_t<is_function_v<Method>>>
constexpr auto invoke(Method Class::*method, T &&object, Arguments &&...arguments)
    -> decltype((std::__receiver<Class>(static_cast<T &&>(object)).*method)(static_cast<Arguments &&>(arguments)...)) {
  return (std::__receiver<Class>(static_cast<T &&>(object)).*method)(static_cast<Arguments &&>(arguments)...);
}
template <class Field, class Class, class T, enable_if_t<!is_function_v<Field>, int> = 0>
constexpr decltype(auto) invoke(Field Class::*field, T &&object) {
  return (std::__receiver<Class>(static_cast<T &&>(object)).*field);
}

template <class Void, class Function, class... Arguments> struct __call : false_type {
  struct result {};
  template <class Result> using gives = false_type;
};
template <class Function, class... Arguments>
struct __call<void_t<decltype(std::invoke(std::declval<Function>(), std::declval<Arguments>()...))>, Function,
              Arguments...> : true_type {
  using result = __identity<decltype(std::invoke(std::declval<Function>(), std::declval<Arguments>()...))>;
  template <class Result>
  using gives = bool_constant<(is_void_v<Result> || is_convertible_v<typename result::type, Result>)>;
};

template <class Function, class... Arguments> struct invoke_result : __call<void, Function, Arguments...>::result {};
template <class Function, class... Arguments>
using invoke_result_t = typename invoke_result<Function, Arguments...>::type;

template <class Call> struct result_of;
template <class Function, class... Arguments>
struct result_of<Function(Arguments...)> : invoke_result<Function, Arguments...> {};
template <class Call> using result_of_t = typename result_of<Call>::type;

template <class Function, class... Arguments> struct is_invocable : __call<void, Function, Arguments...>::type {};
template <class Function, class... Arguments>
inline constexpr bool is_invocable_v = is_invocable<Function, Arguments...>::value;

template <class Result, class Function, class... Arguments>
struct is_invocable_r : __call<void, Function, Arguments...>::template gives<Result> {};
template <class Result, class Function, class... Arguments>
inline constexpr bool is_invocable_r_v = is_invocable_r<Result, Function, Arguments...>::value;

template <class T> class reference_wrapper {
  T *target_;

public:
  using type = T;

  constexpr reference_wrapper(T &target) : target_(__builtin_addressof(target)) {}
  constexpr T &get() const { return *target_; }
  constexpr operator T &() const { return *target_; }
  template <class... Arguments>
  constexpr invoke_result_t<T &, Arguments...> operator()(Arguments &&...arguments) const {
    return std::invoke(*target_, static_cast<Arguments &&>(arguments)...);
  }
};

template <class T> constexpr reference_wrapper<T> ref(T &target) { return target; }
template <class T> constexpr reference_wrapper<const T> cref(const T &target) { return target; }

}
}
