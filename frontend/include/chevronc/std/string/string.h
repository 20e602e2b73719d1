// `string`. It is a plain class, which is much quicker to compile than an instance of a template.
#pragma once

#include <chevronc/std/string/view.h>

namespace std {
inline namespace __chevronc {

class string {
  static constexpr size_t inline_capacity = 15;

  char *data_;
  size_t size_;
  size_t capacity_;
  char inline_[inline_capacity + 1];

  string_view view() const { return string_view(data_, size_); }
  size_t index_of(__array_iterator<const char> position) const { return position.base() - data_; }
  void set_size(size_t size) { data_[size_ = size] = 0; }
  void release() {
    if (data_ != inline_) delete[] data_;
  }

  // Replaces `count` characters at `from` with `length` unset ones, and returns where those are.
  char *open_gap(size_t from, size_t count, size_t length) {
    count = view().substr(from, count).size();
    if (length > max_size() - size_) throw length_error("the string would be too long");
    const size_t size = size_ - count + length;
    reserve(size);
    memmove(data_ + from + length, data_ + from + count, size_ - from - count);
    set_size(size);
    return data_ + from;
  }

public:
  using value_type = char;
  using iterator = __array_iterator<char>;
  using const_iterator = __array_iterator<const char>;
  static constexpr size_t npos = size_t(-1);

  string() : data_(inline_), size_(0), capacity_(inline_capacity) { inline_[0] = 0; }
  explicit string(string_view text) : string() { append(text); }
  string(const char *text, size_t size) : string(string_view(text, size)) {}
  string(const char *text) : string() {
    if (!text) throw logic_error("basic_string: construction from null is not valid");
    append(text);
  }
  string(size_t count, char character) : string() { append(count, character); }
  string(const string &other, size_t from, size_t count = npos) : string(other.view().substr(from, count)) {}
  template <class It, class = __category_tag<It>> string(It first, It last) : string() {
    for (; first != last; ++first) push_back(*first);
  }
  string(initializer_list<char> characters) : string(characters.begin(), characters.size()) {}
  string(const string &other) : string(other.view()) {}
  string(string &&other) noexcept : string() { *this = std::move(other); }
  ~string() { release(); }

  string &operator=(const string &other) { return assign(other); }
  string &operator=(string &&other) noexcept {
    if (this == &other) return *this;
    if (other.data_ == other.inline_) {
      assign(other);
    } else {
      release();
      data_ = std::exchange(other.data_, other.inline_);
      size_ = other.size_;
      capacity_ = std::exchange(other.capacity_, inline_capacity);
    }
    return other.clear(), *this;
  }
  string &operator=(const char *text) { return assign(text); }
  string &operator=(char character) { return assign(1, character); }
  string &operator=(initializer_list<char> characters) { return assign(characters.begin(), characters.size()); }
  // A template, so that it is no candidate for `text = {}` or for what converts to `string`.
  template <class View, class = enable_if_t<is_same_v<View, string_view>>> string &operator=(View text) {
    return assign(text);
  }
  void swap(string &other) { std::swap(*this, other); }

  operator string_view() const { return view(); }
  size_t size() const { return size_; }
  size_t length() const { return size_; }
  size_t capacity() const { return capacity_; }
  const char *c_str() const { return data_; }
  char *data() { return data_; }
  const char *data() const { return data_; }
  iterator begin() { return iterator(data_); }
  const_iterator begin() const { return const_iterator(data_); }
  iterator end() { return iterator(data_ + size_); }
  const_iterator end() const { return const_iterator(data_ + size_); }
  char &operator[](size_t index) { return data_[index]; }
  const char &operator[](size_t index) const { return data_[index]; }

  __CHEVRONC_CONTAINER
  __CHEVRONC_INDEXED("string")

  void reserve(size_t capacity) {
    if (capacity <= capacity_) return;
    capacity = std::max(capacity, 2 * capacity_);
    char *data = static_cast<char *>(memcpy(new char[capacity + 1], data_, size_ + 1));
    release();
    data_ = data;
    capacity_ = capacity;
  }
  void shrink_to_fit() {}
  void resize(size_t size, char character = 0) {
    if (size > size_) append(size - size_, character);
    else set_size(size);
  }
  void clear() { set_size(0); }
  void push_back(char character) {
    reserve(size_ + 1);
    data_[size_] = character;
    set_size(size_ + 1);
  }
  void pop_back() { set_size(size_ - 1); }

  // Every other change is one of these two.
  string &replace(size_t from, size_t count, string_view text) {
    const bool is_own = size_t(text.data()) - size_t(data_) < size_;
    if (is_own) return replace(from, count, string(text));
    char *gap = open_gap(from, count, text.size());
    if (!text.empty()) memcpy(gap, text.data(), text.size());
    return *this;
  }
  string &replace(size_t from, size_t count, size_t copies, char character) {
    memset(open_gap(from, count, copies), character, copies);
    return *this;
  }
  string &replace(const_iterator first, const_iterator last, string_view text) {
    return replace(index_of(first), last - first, text);
  }

  string &assign(string_view text) { return replace(0, size_, text); }
  string &assign(const char *text, size_t size) { return assign(string_view(text, size)); }
  string &assign(string_view text, size_t from, size_t count) { return assign(text.substr(from, count)); }
  string &assign(size_t copies, char character) { return replace(0, size_, copies, character); }
  template <class It, class = __category_tag<It>> string &assign(It first, It last) {
    return *this = string(first, last);
  }

  string &append(string_view text) { return replace(size_, 0, text); }
  string &append(const char *text, size_t size) { return append(string_view(text, size)); }
  string &append(string_view text, size_t from, size_t count) { return append(text.substr(from, count)); }
  string &append(size_t copies, char character) { return replace(size_, 0, copies, character); }
  template <class It, class = __category_tag<It>> string &append(It first, It last) {
    return append(string(first, last));
  }
  string &operator+=(string_view text) { return append(text); }
  string &operator+=(char character) { return push_back(character), *this; }

  string &insert(size_t index, string_view text) { return replace(index, 0, text); }
  string &insert(size_t index, const char *text, size_t size) { return insert(index, string_view(text, size)); }
  string &insert(size_t index, size_t copies, char character) { return replace(index, 0, copies, character); }
  iterator insert(const_iterator position, size_t copies, char character) {
    const size_t index = index_of(position);
    return insert(index, copies, character).begin() + index;
  }
  iterator insert(const_iterator position, char character) { return insert(position, 1, character); }
  template <class It, class = __category_tag<It>> iterator insert(const_iterator position, It first, It last) {
    const size_t index = index_of(position);
    return insert(index, string(first, last)).begin() + index;
  }

  string &erase(size_t from = 0, size_t count = npos) { return open_gap(from, count, 0), *this; }
  iterator erase(const_iterator first, const_iterator last) {
    return iterator(open_gap(index_of(first), last - first, 0));
  }
  iterator erase(const_iterator position) { return erase(position, position + 1); }

  string substr(size_t from = 0, size_t count = npos) const { return string(*this, from, count); }
  size_t copy(char *out, size_t count, size_t from = 0) const { return view().copy(out, count, from); }

  int compare(string_view other) const { return view().compare(other); }
  int compare(size_t from, size_t count, string_view other) const { return view().compare(from, count, other); }
  int compare(size_t from, size_t count, const char *other, size_t size) const {
    return compare(from, count, string_view(other, size));
  }
  int compare(size_t from, size_t count, string_view other, size_t other_from, size_t other_count) const {
    return compare(from, count, other.substr(other_from, other_count));
  }

#define __CHEVRONC_SEARCH(name, start)                                                             \
  size_t name(string_view text, size_t from = start) const { return view().name(text, from); }     \
  size_t name(char character, size_t from = start) const { return view().name(character, from); }  \
  size_t name(const char *text, size_t from, size_t size) const { return name(string_view(text, size), from); }
  __CHEVRONC_SEARCH(find, 0)
  __CHEVRONC_SEARCH(rfind, npos)
  __CHEVRONC_SEARCH(find_first_of, 0)
  __CHEVRONC_SEARCH(find_first_not_of, 0)
  __CHEVRONC_SEARCH(find_last_of, npos)
  __CHEVRONC_SEARCH(find_last_not_of, npos)
#undef __CHEVRONC_SEARCH

  // The left operand comes by value, so that a chain of additions grows one string.
  friend string operator+(string a, const string &b) { return std::move(a += b); }
  friend string operator+(string a, const char *b) { return std::move(a += b); }
  friend string operator+(char a, string b) { return std::move(b.insert(0, 1, a)); }
  template <class Character, class = enable_if_t<is_same_v<Character, char>>> string operator+(Character b) const {
    string sum = *this;
    return std::move(sum += b);
  }

#define __CHEVRONC_COMPARE(op)                                                               \
  friend bool operator op(const string &a, const string &b) { return a.compare(b) op 0; }    \
  friend bool operator op(const string &a, const char *b) { return a.compare(b) op 0; }      \
  friend bool operator op(const char *a, const string &b) { return 0 op b.compare(a); }
  __CHEVRONC_EACH_COMPARISON(__CHEVRONC_COMPARE)
#undef __CHEVRONC_COMPARE
};

inline const char *__c_str(const string &text) { return text.c_str(); }

template <> struct hash<string> : hash<string_view> {};

// Text is made of `char` and nothing else.
template <class Character, class Class> using __for_char = enable_if_t<is_same_v<Character, char>, Class>;
template <class Character> using basic_string = __for_char<Character, string>;
template <class Character> using basic_string_view = __for_char<Character, string_view>;

inline namespace literals {
inline namespace string_literals {
inline string operator""s(const char *text, size_t size) { return string(text, size); }
}
inline namespace string_view_literals {
constexpr string_view operator""sv(const char *text, size_t size) { return string_view(text, size); }
}
}

}
}
