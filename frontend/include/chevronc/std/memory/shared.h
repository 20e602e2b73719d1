// `shared_ptr` and `weak_ptr`. The counts are not atomic, so threads must not share ownership without a lock.
#pragma once

#include <chevronc/std/memory/unique.h>
#include <exception>

namespace std {
inline namespace __chevronc {

struct __ownership {
  long owners = 1;
  long watchers = 1;  // The weak pointers, and one for all the owners.

  virtual ~__ownership() {}
  virtual void dispose() = 0;

  void drop_watcher() {
    if (--watchers == 0) delete this;
  }
  void drop_owner() {
    if (--owners == 0) dispose(), drop_watcher();
  }
};

template <class Pointer, class Deleter> struct __ownership_of : __ownership {
  Pointer object;
  Deleter deleter;

  __ownership_of(Pointer object, Deleter deleter) : object(object), deleter(std::move(deleter)) {}
  void dispose() override { deleter(object); }
};

class bad_weak_ptr : public exception {
public:
  const char *what() const noexcept override { return "bad_weak_ptr"; }
};

template <class T> class weak_ptr;
template <class T> class enable_shared_from_this;

template <class T> class shared_ptr {
public:
  using element_type = remove_extent_t<T>;
  template <class U> using __if_converts = enable_if_t<is_convertible_v<U *, T *>>;

  constexpr shared_ptr() {}
  constexpr shared_ptr(nullptr_t) {}
  template <class Deleter>
  shared_ptr(nullptr_t, Deleter deleter) : shared_ptr(static_cast<element_type *>(nullptr), std::move(deleter)) {}
  template <class U, class Deleter>
  shared_ptr(U *object, Deleter deleter)
      : object_(object), ownership_(new __ownership_of<U *, Deleter>(object, std::move(deleter))) {
    introduce(object, object);
  }
  template <class U>
  explicit shared_ptr(U *object) : shared_ptr(object, default_delete<conditional_t<is_array_v<T>, T, U>>()) {}
  template <class U, class Deleter, class = __if_converts<U>> shared_ptr(unique_ptr<U, Deleter> &&other) {
    if (other) shared_ptr(other.release(), std::move(other.get_deleter())).swap(*this);
  }

  // Points at `part`, and keeps `whole` alive.
  template <class U> shared_ptr(const shared_ptr<U> &whole, element_type *part) : shared_ptr(whole.ownership_, part) {}
  shared_ptr(const shared_ptr &other) : shared_ptr(other.ownership_, other.object_) {}
  template <class U, class = __if_converts<U>>
  shared_ptr(const shared_ptr<U> &other) : shared_ptr(other, other.object_) {}
  shared_ptr(shared_ptr &&other) noexcept { swap(other); }
  template <class U, class = __if_converts<U>> shared_ptr(shared_ptr<U> &&other) : shared_ptr(other, other.object_) {
    other.reset();
  }
  template <class U> explicit shared_ptr(const weak_ptr<U> &watcher) : shared_ptr(watcher.lock()) {
    if (!ownership_) throw bad_weak_ptr();
  }
  ~shared_ptr() {
    if (ownership_) ownership_->drop_owner();
  }

  shared_ptr &operator=(shared_ptr other) noexcept { return swap(other), *this; }
  void swap(shared_ptr &other) {
    std::swap(object_, other.object_);
    std::swap(ownership_, other.ownership_);
  }
  template <class... Arguments> void reset(Arguments... arguments) { shared_ptr(std::move(arguments)...).swap(*this); }

  element_type *get() const { return object_; }
  long use_count() const { return ownership_ ? ownership_->owners : 0; }
  bool unique() const { return use_count() == 1; }

  __CHEVRONC_SMART_POINTER(shared_ptr)

private:
  template <class U> friend class shared_ptr;
  template <class U> friend class weak_ptr;

  element_type *object_ = nullptr;
  __ownership *ownership_ = nullptr;

  shared_ptr(__ownership *ownership, element_type *object) : object_(object), ownership_(ownership) {
    if (ownership) ownership->owners++;
  }

  // Tells an object that wants to know who owns it.
  template <class U, class Self> void introduce(U *object, const enable_shared_from_this<Self> *base) {
    if (base && base->self_.expired()) base->self_ = shared_ptr<Self>(*this, const_cast<remove_cv_t<U> *>(object));
  }
  void introduce(const volatile void *, const volatile void *) {}
};

template <class T> class weak_ptr {
  remove_extent_t<T> *object_ = nullptr;
  __ownership *ownership_ = nullptr;

  weak_ptr(__ownership *ownership, remove_extent_t<T> *object) : object_(object), ownership_(ownership) {
    if (ownership) ownership->watchers++;
  }

public:
  constexpr weak_ptr() {}
  template <class U> weak_ptr(const shared_ptr<U> &owner) : weak_ptr(owner.ownership_, owner.object_) {}
  weak_ptr(const weak_ptr &other) : weak_ptr(other.ownership_, other.object_) {}
  ~weak_ptr() {
    if (ownership_) ownership_->drop_watcher();
  }

  weak_ptr &operator=(weak_ptr other) {
    std::swap(object_, other.object_);
    std::swap(ownership_, other.ownership_);
    return *this;
  }
  void reset() { *this = weak_ptr(); }

  long use_count() const { return ownership_ ? ownership_->owners : 0; }
  bool expired() const { return use_count() == 0; }
  shared_ptr<T> lock() const { return expired() ? shared_ptr<T>() : shared_ptr<T>(ownership_, object_); }
};

template <class T> class enable_shared_from_this {
  template <class U> friend class shared_ptr;
  mutable weak_ptr<T> self_;

protected:
  enable_shared_from_this() {}
  enable_shared_from_this(const enable_shared_from_this &) {}
  enable_shared_from_this &operator=(const enable_shared_from_this &) { return *this; }

public:
  shared_ptr<T> shared_from_this() { return shared_ptr<T>(self_); }
  shared_ptr<const T> shared_from_this() const { return shared_ptr<const T>(self_); }
  weak_ptr<T> weak_from_this() { return self_; }
};

template <class T, class... Arguments> shared_ptr<T> make_shared(Arguments &&...arguments) {
  return shared_ptr<T>(new T(static_cast<Arguments &&>(arguments)...));
}

template <class T, class U> shared_ptr<T> static_pointer_cast(const shared_ptr<U> &pointer) {
  return shared_ptr<T>(pointer, static_cast<T *>(pointer.get()));
}
template <class T, class U> shared_ptr<T> const_pointer_cast(const shared_ptr<U> &pointer) {
  return shared_ptr<T>(pointer, const_cast<T *>(pointer.get()));
}
template <class T, class U> shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U> &pointer) {
  T *object = dynamic_cast<T *>(pointer.get());
  return object ? shared_ptr<T>(pointer, object) : nullptr;
}

template <class T> struct hash<shared_ptr<T>> {
  size_t operator()(const shared_ptr<T> &pointer) const { return size_t(pointer.get()); }
};

}
}
