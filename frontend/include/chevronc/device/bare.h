// What NVRTC gives a source of the C++ library, for one that is compiled at run time without that library.
#pragma once

#include <stddef.h>

typedef long clock_t;

__attribute__((device)) inline void *operator new(size_t, void *place) noexcept { return place; }
__attribute__((device)) inline void *operator new[](size_t, void *place) noexcept { return place; }

namespace std {
#ifndef __CHEVRONC_NO_INITIALIZER_LIST
template <class T> class initializer_list {
  const T *first = nullptr;
  size_t count = 0;

public:
  constexpr size_t size() const noexcept { return count; }
  constexpr const T *begin() const noexcept { return first; }
  constexpr const T *end() const noexcept { return first + count; }
};
#endif

#ifndef __CHEVRONC_NO_MOVE_FORWARD
template <class T> struct __referred { typedef T type; };
template <class T> struct __referred<T &> { typedef T type; };

template <class T> constexpr typename __referred<T>::type &&move(T &&value) noexcept {
  return static_cast<typename __referred<T>::type &&>(value);
}
template <class T> constexpr T &&forward(typename __referred<T>::type &value) noexcept {
  return static_cast<T &&>(value);
}
#endif
}
