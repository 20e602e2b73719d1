// A stream that owns its buffer, as the string and file streams do.
#pragma once

#include <istream>

namespace std {
inline namespace __chevronc {

template <class Stream, class Buffer> class __buffer_owner : public Stream {
  mutable Buffer buffer_;

public:
  __buffer_owner() : Stream(&buffer_) {}
  __buffer_owner(__buffer_owner &&other) : __buffer_owner() { swap(other); }
  __buffer_owner &operator=(__buffer_owner &&other) { return __buffer_owner(std::move(other)).swap(*this), *this; }
  static void operator delete(void *memory) { ::operator delete(memory); }

  void swap(__buffer_owner &other) {
    using Half = conditional_t<is_same_v<Stream, iostream>, istream, Stream>;
    static_cast<Half &>(*this).__swap_state(static_cast<Half &>(other));
    buffer_.swap(other.buffer_);
  }
  Buffer *rdbuf() const { return &buffer_; }
};

}
}
