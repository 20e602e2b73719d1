// `unique_ptr`.
#pragma once

#include <chevronc/std/comparisons.h>
#include <chevronc/std/function_objects.h>
#include <chevronc/std/move.h>

// A smart pointer compares as the address that it holds.
#define __CHEVRONC_COMPARE_POINTERS(op)                                                                   \
  template <class Other, class = typename Other::element_type> bool operator op(const Other &b) const {   \
    return get() op b.get();                                                                              \
  }
#define __CHEVRONC_SMART_POINTER(Pointer)                                         \
  add_lvalue_reference_t<element_type> operator*() const { return *get(); }       \
  element_type *operator->() const { return get(); }                              \
  add_lvalue_reference_t<element_type> operator[](size_t index) const {           \
    static_assert(is_array_v<T>, "only a pointer to an array can be indexed");    \
    return get()[index];                                                          \
  }                                                                               \
  explicit operator bool() const { return get(); }                                \
  friend bool operator==(const Pointer &a, nullptr_t) { return !a; }              \
  friend bool operator==(nullptr_t, const Pointer &a) { return !a; }              \
  friend bool operator!=(const Pointer &a, nullptr_t) { return a.get(); }         \
  friend bool operator!=(nullptr_t, const Pointer &a) { return a.get(); }         \
  __CHEVRONC_EACH_COMPARISON(__CHEVRONC_COMPARE_POINTERS)

namespace std {
inline namespace __chevronc {

template <class T> struct default_delete {
  default_delete() = default;
  template <class U> constexpr default_delete(const default_delete<U> &) {}

  void operator()(remove_extent_t<T> *object) const {
    static_assert(sizeof(*object) > 0, "an incomplete type cannot be deleted");
    if constexpr (is_array_v<T>) delete[] object;
    else delete object;
  }
};

template <class T, class Deleter = default_delete<T>> class unique_ptr {
public:
  using element_type = remove_extent_t<T>;
  using pointer = element_type *;
  using deleter_type = Deleter;

  constexpr unique_ptr() : object_(nullptr), deleter_() {}
  constexpr unique_ptr(nullptr_t) : unique_ptr() {}
  explicit unique_ptr(pointer object) : object_(object), deleter_() {}
  unique_ptr(pointer object, Deleter deleter) : object_(object), deleter_(std::forward<Deleter>(deleter)) {}
  unique_ptr(unique_ptr &&other) noexcept : unique_ptr(other.release(), std::forward<Deleter>(other.deleter_)) {}
  template <class U, class Other, class = enable_if_t<is_convertible_v<U *, T *>>>
  unique_ptr(unique_ptr<U, Other> &&other) : unique_ptr(other.release(), std::forward<Other>(other.get_deleter())) {}
  ~unique_ptr() { reset(); }

  unique_ptr &operator=(unique_ptr &&other) noexcept {
    // The old object may own `other`, so that is emptied before anything is deleted.
    unique_ptr taken(std::move(other));
    reset(taken.release());
    deleter_ = std::forward<Deleter>(taken.deleter_);
    return *this;
  }
  unique_ptr &operator=(nullptr_t) { return reset(), *this; }
  void swap(unique_ptr &other) { std::swap(*this, other); }

  pointer get() const { return object_; }
  Deleter &get_deleter() { return deleter_; }
  const Deleter &get_deleter() const { return deleter_; }
  pointer release() { return std::exchange(object_, nullptr); }
  void reset(pointer object = nullptr) {
    if (pointer old = std::exchange(object_, object)) deleter_(old);
  }

  __CHEVRONC_SMART_POINTER(unique_ptr)

private:
  pointer object_;
  Deleter deleter_;
};

template <class T, class... Arguments> unique_ptr<T> make_unique(Arguments &&...arguments) {
  if constexpr (is_array_v<T>) return unique_ptr<T>(new remove_extent_t<T>[size_t(arguments...)]());
  else return unique_ptr<T>(new T(static_cast<Arguments &&>(arguments)...));
}

}
}
