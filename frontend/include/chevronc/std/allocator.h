// Raw memory, and the making and ending of objects in it.
#pragma once

#include <chevronc/std/iterator/basics.h>
#include <chevronc/std/move.h>
#include <cstdlib>
#include <new>

namespace std {
inline namespace __chevronc {

template <class T> struct allocator {
  using value_type = T;
  using size_type = size_t;
  using difference_type = ptrdiff_t;
  using pointer = T *;
  using const_pointer = const T *;
  template <class U> struct rebind { using other = allocator<U>; };

  allocator() = default;
  template <class U> constexpr allocator(const allocator<U> &) {}

  T *allocate(size_t count) {
    if (count > __PTRDIFF_MAX__ / sizeof(T)) throw bad_alloc();
    if constexpr (alignof(T) <= alignof(max_align_t)) {
      return static_cast<T *>(::operator new(count * sizeof(T)));
    } else {
      if (void *memory = aligned_alloc(alignof(T), count * sizeof(T))) return static_cast<T *>(memory);
      throw bad_alloc();
    }
  }
  void deallocate(T *items, size_t) {
    if constexpr (alignof(T) <= alignof(max_align_t)) ::operator delete(items);
    else free(items);
  }

  friend bool operator==(allocator, allocator) { return true; }
  friend bool operator!=(allocator, allocator) { return false; }
};

template <class T, class... Arguments> void __construct(T *place, Arguments &&...arguments) {
  ::new ((void *)place) T(static_cast<Arguments &&>(arguments)...);
}

template <class T> void destroy_at(T *object) { object->~T(); }

// `new` and `delete` for what a container owns: they respect any alignment, and ignore a class's own operators.
template <class T, class... Arguments> T *__create(Arguments &&...arguments) {
  struct guard {
    T *memory;
    ~guard() { allocator<T>().deallocate(memory, 1); }
  } held{allocator<T>().allocate(1)};
  std::__construct(held.memory, static_cast<Arguments &&>(arguments)...);
  return std::exchange(held.memory, nullptr);
}
template <class T> void __discard(T *object) {
  object->~T();
  allocator<T>().deallocate(object, 1);
}

template <class It> void destroy(It first, It last) {
  if constexpr (!is_trivially_destructible_v<__value_of<It>>) {
    for (; first != last; ++first) std::destroy_at(__builtin_addressof(*first));
  }
}

template <class In, class Out> Out uninitialized_copy(In first, In last, Out out) {
  for (; first != last; ++first, ++out) std::__construct(__builtin_addressof(*out), *first);
  return out;
}
template <class In, class Out> Out uninitialized_move(In first, In last, Out out) {
  for (; first != last; ++first, ++out) std::__construct(__builtin_addressof(*out), std::move(*first));
  return out;
}
template <class It, class T> void uninitialized_fill(It first, It last, const T &value) {
  for (; first != last; ++first) std::__construct(__builtin_addressof(*first), value);
}

}
}
