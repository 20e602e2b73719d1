// `string_view`, and the searches that `string` shares with it.
#pragma once

#include <chevronc/std/container.h>

namespace std {
inline namespace __chevronc {

class string_view {
  const char *data_;
  size_t size_;

  constexpr bool has(char character) const { return find(character) != npos; }

  // The nearest index from `from` whose character is in `set`, or is not.
  constexpr size_t scan_forward(string_view set, size_t from, bool wanted) const {
    while (from < size_ && set.has(data_[from]) != wanted) from++;
    return from < size_ ? from : npos;
  }
  constexpr size_t scan_backward(string_view set, size_t from, bool wanted) const {
    size_t end = from < size_ ? from + 1 : size_;
    while (end > 0 && set.has(data_[end - 1]) != wanted) end--;
    return end - 1;
  }

public:
  using value_type = char;
  using iterator = const char *;
  using const_iterator = const char *;
  static constexpr size_t npos = size_t(-1);

  constexpr string_view() : data_(nullptr), size_(0) {}
  constexpr string_view(const char *data, size_t size) : data_(data), size_(size) {}
  constexpr string_view(const char *text) : data_(text), size_(0) {
    while (text[size_]) size_++;
  }

  constexpr size_t size() const { return size_; }
  constexpr size_t length() const { return size_; }
  constexpr const char *data() const { return data_; }
  constexpr const char *begin() const { return data_; }
  constexpr const char *end() const { return data_ + size_; }
  constexpr const char &operator[](size_t index) const { return data_[index]; }
  constexpr const char &at(size_t index) const { return data_[__checked(index, size_, "string_view::at")]; }
  constexpr const char &front() const { return data_[0]; }
  constexpr const char &back() const { return data_[size_ - 1]; }

  __CHEVRONC_CONTAINER

  constexpr void remove_prefix(size_t count) { data_ += count, size_ -= count; }
  constexpr void remove_suffix(size_t count) { size_ -= count; }
  constexpr string_view substr(size_t from = 0, size_t count = npos) const {
    __checked(from, size_ + 1, "the position is past the end of the string");
    return string_view(data_ + from, count < size_ - from ? count : size_ - from);
  }
  size_t copy(char *out, size_t count, size_t from = 0) const {
    const string_view part = substr(from, count);
    memcpy(out, part.data_, part.size_);
    return part.size_;
  }

  constexpr int compare(string_view other) const {
    for (size_t i = 0; i < size_ && i < other.size_; i++) {
      if (data_[i] != other.data_[i]) return (unsigned char)data_[i] - (unsigned char)other.data_[i];
    }
    return int(size_ - other.size_);
  }
  constexpr int compare(size_t from, size_t count, string_view other) const {
    return substr(from, count).compare(other);
  }

  constexpr size_t find(string_view part, size_t from = 0) const {
    for (; from <= size_ && part.size_ <= size_ - from; from++) {
      if (string_view(data_ + from, part.size_).compare(part) == 0) return from;
    }
    return npos;
  }
  constexpr size_t find(char character, size_t from = 0) const {
    while (from < size_ && data_[from] != character) from++;
    return from < size_ ? from : npos;
  }
  constexpr size_t rfind(string_view part, size_t from = npos) const {
    if (part.size_ > size_) return npos;
    from = std::min(from, size_ - part.size_);
    while (from != npos && string_view(data_ + from, part.size_).compare(part) != 0) from--;
    return from;
  }
  constexpr size_t rfind(char character, size_t from = npos) const { return find_last_of(character, from); }

#define __CHEVRONC_SEARCH(name, scan, start, wanted)                                                    \
  constexpr size_t name(string_view set, size_t from = start) const { return scan(set, from, wanted); } \
  constexpr size_t name(char character, size_t from = start) const { return name({&character, 1}, from); }
  __CHEVRONC_SEARCH(find_first_of, scan_forward, 0, true)
  __CHEVRONC_SEARCH(find_first_not_of, scan_forward, 0, false)
  __CHEVRONC_SEARCH(find_last_of, scan_backward, npos, true)
  __CHEVRONC_SEARCH(find_last_not_of, scan_backward, npos, false)
#undef __CHEVRONC_SEARCH

#define __CHEVRONC_COMPARE(op) \
  friend constexpr bool operator op(string_view a, string_view b) { return a.compare(b) op 0; }
  __CHEVRONC_EACH_COMPARISON(__CHEVRONC_COMPARE)
#undef __CHEVRONC_COMPARE
};

template <> struct hash<string_view> {
  size_t operator()(string_view text) const { return __hash_bytes(text.data(), text.size()); }
};

}
}
