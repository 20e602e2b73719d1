// Iterators that read from and write to streams.
#pragma once

#include <chevronc/std/iterator/adaptors.h>
#include <istream>

namespace std {
inline namespace __chevronc {

template <class T, class Character = char>
class istream_iterator : public iterator<input_iterator_tag, T, ptrdiff_t, const T *, const T &> {
  istream *stream_ = nullptr;
  T value_ = T();

public:
  istream_iterator() {}
  istream_iterator(istream &stream) : stream_(&stream) { ++*this; }

  const T &operator*() const { return value_; }
  const T *operator->() const { return &value_; }
  istream_iterator &operator++() {
    if (!(*stream_ >> value_)) stream_ = nullptr;
    return *this;
  }
  istream_iterator operator++(int) {
    istream_iterator old = *this;
    return ++*this, old;
  }
  bool operator==(const istream_iterator &other) const { return stream_ == other.stream_; }
  bool operator!=(const istream_iterator &other) const { return stream_ != other.stream_; }
};

template <class T, class Character = char> class ostream_iterator : public __output_iterator<ostream_iterator<T>> {
  ostream *stream_;
  const char *delimiter_;

public:
  ostream_iterator(ostream &stream, const char *delimiter = nullptr) : stream_(&stream), delimiter_(delimiter) {}
  ostream_iterator &operator=(const T &value) {
    *stream_ << value;
    if (delimiter_) *stream_ << delimiter_;
    return *this;
  }
};

template <class Character>
class istreambuf_iterator : public iterator<input_iterator_tag, char, ptrdiff_t, char *, char> {
  streambuf *buffer_;

  bool at_end() const { return !buffer_ || buffer_->sgetc() == EOF; }

public:
  istreambuf_iterator(streambuf *buffer = nullptr) : buffer_(buffer) {}
  istreambuf_iterator(istream &stream) : buffer_(stream.rdbuf()) {}

  char operator*() const { return buffer_->sgetc(); }
  istreambuf_iterator &operator++() { return buffer_->sbumpc(), *this; }
  auto operator++(int) {
    struct taken {
      char character;
      char operator*() const { return character; }
    };
    return taken{char(buffer_->sbumpc())};
  }
  bool operator==(const istreambuf_iterator &other) const { return at_end() == other.at_end(); }
  bool operator!=(const istreambuf_iterator &other) const { return at_end() != other.at_end(); }
};

template <class Character> class ostreambuf_iterator : public __output_iterator<ostreambuf_iterator<Character>> {
  streambuf *buffer_;

public:
  ostreambuf_iterator(streambuf *buffer) : buffer_(buffer) {}
  ostreambuf_iterator(ostream &stream) : buffer_(stream.rdbuf()) {}
  ostreambuf_iterator &operator=(char character) { return buffer_->sputc(character), *this; }
};

}
}
