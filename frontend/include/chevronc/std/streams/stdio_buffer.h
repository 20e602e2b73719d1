// A `streambuf` that hands everything to a `FILE`, so that it stays in step with `printf` and `scanf`.
#pragma once

#include <streambuf>

namespace std {
inline namespace __chevronc {

class __stdio_buffer : public streambuf {
  enum class direction { none, reading, writing };

  // The address of `stdout` is a constant, and its value is not.
  FILE *const *file_;
  direction direction_ = direction::none;
  int last_read_ = EOF;

  // Whether there is a file. C asks for a seek between reading and writing.
  bool turn(direction wanted) {
    if (!*file_) return false;
    if (direction_ != wanted && direction_ != direction::none) fseek(*file_, 0, SEEK_CUR);
    return direction_ = wanted, true;
  }

public:
  constexpr explicit __stdio_buffer(FILE *const *file) : file_(file) {}

protected:
  void swap_progress(__stdio_buffer &other) {
    std::swap(direction_, other.direction_);
    std::swap(last_read_, other.last_read_);
  }

  int underflow() override { return turn(direction::reading) ? ungetc(getc(*file_), *file_) : EOF; }
  int uflow() override { return last_read_ = turn(direction::reading) ? getc(*file_) : EOF; }
  int pbackfail(int character) override {
    return turn(direction::reading) ? ungetc(character == EOF ? last_read_ : character, *file_) : EOF;
  }
  streamsize xsgetn(char *out, streamsize count) override {
    const streamsize done = turn(direction::reading) ? fread(out, 1, count, *file_) : 0;
    if (done > 0) last_read_ = (unsigned char)out[done - 1];
    return done;
  }

  int overflow(int character) override { return turn(direction::writing) ? putc(character, *file_) : EOF; }
  streamsize xsputn(const char *text, streamsize count) override {
    return turn(direction::writing) ? fwrite(text, 1, count, *file_) : 0;
  }
  int sync() override { return *file_ && direction_ == direction::writing ? fflush(*file_) : 0; }

  streampos seekoff(streamoff offset, __ios_names::seekdir origin, __ios_names::openmode) override {
    return *file_ && fseek(*file_, offset, origin) == 0 ? ftell(*file_) : -1;
  }
};

}
}
