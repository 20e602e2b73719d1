// Room to set items aside, for the stable algorithms.
#pragma once

#include <chevronc/std/allocator.h>

namespace std {
inline namespace __chevronc {

template <class T> class __scratch {
  size_t capacity_;
  T *begin_;
  T *end_;

public:
  explicit __scratch(size_t capacity) : capacity_(capacity), begin_(allocator<T>().allocate(capacity)), end_(begin_) {}
  __scratch(const __scratch &) = delete;
  ~__scratch() {
    std::destroy(begin_, end_);
    allocator<T>().deallocate(begin_, capacity_);
  }

  T *begin() { return begin_; }
  T *end() { return end_; }

  // Moves a range here, in place of what was here.
  template <class It> void take(It first, It last) {
    std::destroy(begin_, std::exchange(end_, begin_));
    end_ = std::uninitialized_move(first, last, begin_);
  }
};

}
}
