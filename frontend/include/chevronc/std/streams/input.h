// `istream`.
#pragma once

#include <limits>
#include <ostream>

namespace std {
inline namespace __chevronc {

class istream : public ios_base {
  streamsize count_ = 0;

  // These note the end of the input when they meet it.
  int look() {
    const int character = rdbuf()->sgetc();
    if (character == EOF) setstate(eofbit);
    return character;
  }
  int take() { return look() == EOF ? EOF : rdbuf()->sbumpc(); }
  istream &require(bool condition) { return setstate(condition ? goodbit : failbit), *this; }

  // Whether input may go ahead.
  bool prepare() {
    if (good() && tie()) tie()->flush();
    return require(good()).good();
  }
  bool prepare_unformatted() { return count_ = 0, prepare(); }
  bool prepare_field() {
    if (!prepare()) return false;
    while ((flags() & skipws) && isspace(look())) take();
    return require(good()).good();
  }

  // Moves the next character to `text` if it is one of `characters`.
  bool accept(string &text, string_view characters) {
    if (look() == EOF || characters.find(look()) == string::npos) return false;
    return text += take(), true;
  }
  bool accept_all(string &text, string_view characters) {
    const size_t before = text.size();
    while (accept(text, characters)) {}
    return text.size() > before;
  }

  // Reads the digits of an integer and any prefix, and returns its base, or zero if there are no digits.
  int accept_digits(string &digits) {
    const fmtflags style = flags() & basefield;
    int base = style == hex ? 16 : style == oct ? 8 : 10;
    if ((style == hex || style == 0) && accept(digits, "0")) {
      if (accept(digits, "xX")) digits.clear(), base = 16;
      else if (style == 0) base = 8;
    }
    accept_all(digits, string_view("0123456789abcdefABCDEF", base == 16 ? 22 : base));
    return digits.empty() ? 0 : base;
  }

  template <class T> istream &integer(T &value) {
    if (!prepare_field()) return *this;
    string sign, digits;
    accept(sign, "+-");
    const int base = accept_digits(digits);
    if (base == 0) return value = 0, require(false);
    errno = 0;
    const unsigned long magnitude = strtoul(digits.c_str(), nullptr, base);
    const T limit = is_signed_v<T> && sign == "-" ? numeric_limits<T>::min() : numeric_limits<T>::max();
    const bool fits = errno == 0 && magnitude <= (limit < 0 ? 0 - (unsigned long)limit : limit);
    value = fits ? T(sign == "-" ? 0 - magnitude : magnitude) : limit;
    return require(fits);
  }

  template <class T> istream &floating(T &value, T (*parse)(const char *, char **)) {
    if (!prepare_field()) return *this;
    const string_view digits = "0123456789";
    string text;
    accept(text, "+-");
    bool has_digits = accept_all(text, digits);
    if (accept(text, ".")) has_digits |= accept_all(text, digits);
    if (has_digits && accept(text, "eE")) accept(text, "+-"), has_digits = accept_all(text, digits);
    const T exact = has_digits ? parse(text.c_str(), nullptr) : 0;
    value = std::max(numeric_limits<T>::lowest(), std::min(exact, numeric_limits<T>::max()));
    return require(has_digits && value == exact);
  }

  // Reads up to `delimiter` or until `out` is full, and ends `out` with a zero.
  void read_until(char *out, streamsize size, char delimiter) {
    while (look() != EOF && look() != (unsigned char)delimiter && count_ + 1 < size) out[count_++] = take();
    if (size > 0) out[count_] = 0;
  }
  istream &step_back(int result) { return setstate(result == EOF ? badbit : goodbit), *this; }
  void forget_end() { clear(rdstate() & ~eofbit); }

  friend istream &getline(istream &stream, string &line, char delimiter);
  friend istream &ws(istream &stream);

public:
  constexpr explicit istream(streambuf *buffer) : ios_base(buffer) {}
  constexpr istream(streambuf *buffer, ostream *tied) : ios_base(buffer, tied) {}

  istream &operator>>(short &value) { return integer(value); }
  istream &operator>>(int &value) { return integer(value); }
  istream &operator>>(long &value) { return integer(value); }
  istream &operator>>(long long &value) { return integer(value); }
  istream &operator>>(unsigned short &value) { return integer(value); }
  istream &operator>>(unsigned int &value) { return integer(value); }
  istream &operator>>(unsigned long &value) { return integer(value); }
  istream &operator>>(unsigned long long &value) { return integer(value); }
  istream &operator>>(float &value) { return floating(value, strtof); }
  istream &operator>>(double &value) { return floating(value, strtod); }
  istream &operator>>(long double &value) { return floating(value, strtold); }
  istream &operator>>(bool &value) {
    if (!(flags() & boolalpha)) {
      long number = value;
      integer(number);
      return value = number, require(number == 0 || number == 1);
    }
    if (!prepare_field()) return *this;
    const string_view expected = look() == 't' ? "true" : "false";
    string word;
    while (word != expected && accept(word, expected.substr(word.size(), 1))) {}
    return value = word == "true", require(word == expected);
  }

  istream &operator>>(char &character) {
    if (prepare_field() && require(look() != EOF)) character = take();
    return *this;
  }
  istream &operator>>(signed char &character) { return *this >> (char &)character; }
  istream &operator>>(unsigned char &character) { return *this >> (char &)character; }
  istream &operator>>(string &word) {
    if (!prepare_field()) return *this;
    const size_t limit = width() > 0 ? width(0) : string::npos;
    for (word.clear(); word.size() < limit && look() != EOF && !isspace(look());) word += take();
    return require(!word.empty());
  }
  istream &operator>>(char *out) {
    if (width() > 1) width(width() - 1);
    string word;
    if (*this >> word) strcpy(out, word.c_str());
    return *this;
  }
  istream &operator>>(streambuf *sink) {
    if (!prepare_unformatted()) return *this;
    for (; sink && look() != EOF; count_++) sink->sputc(take());
    return require(count_ > 0);
  }
  istream &operator>>(istream &(*manipulator)(istream &)) { return manipulator(*this); }
  istream &operator>>(ios_base &(*manipulator)(ios_base &)) { return manipulator(*this), *this; }

  streamsize gcount() const { return count_; }
  int peek() { return prepare_unformatted() ? look() : EOF; }
  int get() { return prepare_unformatted() && require(look() != EOF) ? (count_ = 1, take()) : EOF; }
  istream &get(char &out) {
    const int character = get();
    if (character != EOF) out = character;
    return *this;
  }
  istream &get(char *out, streamsize size, char delimiter = '\n') {
    if (size > 0) *out = 0;
    if (prepare_unformatted()) read_until(out, size, delimiter);
    return require(count_ > 0);
  }
  istream &getline(char *out, streamsize size, char delimiter = '\n') {
    if (size > 0) *out = 0;
    if (!prepare_unformatted()) return *this;
    read_until(out, size, delimiter);
    if (look() == (unsigned char)delimiter) return take(), count_++, *this;
    return require(eof() && count_ > 0);
  }
  istream &read(char *out, streamsize size) {
    if (prepare_unformatted() && (count_ = rdbuf()->sgetn(out, size)) != size) setstate(eofbit | failbit);
    return *this;
  }
  istream &ignore(streamsize limit = 1, int delimiter = EOF) {
    if (!prepare_unformatted()) return *this;
    while (count_ < limit && look() != EOF && (count_++, take() != delimiter)) {}
    return *this;
  }
  istream &unget() { return forget_end(), prepare_unformatted() ? step_back(rdbuf()->sungetc()) : *this; }
  istream &putback(char character) {
    return forget_end(), prepare_unformatted() ? step_back(rdbuf()->sputbackc(character)) : *this;
  }

  int sync() { return prepare() ? rdbuf()->pubsync() : -1; }
  streampos tellg() { return prepare() ? rdbuf()->pubseekoff(0, cur, in) : -1; }
  istream &seekg(streamoff offset, seekdir origin = beg) {
    forget_end();
    return require(prepare() && rdbuf()->pubseekoff(offset, origin, in) != -1);
  }
};

inline istream &getline(istream &stream, string &line, char delimiter) {
  if (!stream.prepare()) return stream;
  line.clear();
  stream.require(stream.look() != EOF);
  for (int character; (character = stream.take()) != EOF && char(character) != delimiter;) line += character;
  return stream;
}
inline istream &getline(istream &&stream, string &line, char delimiter = '\n') {
  return getline(stream, line, delimiter);
}
inline istream &getline(istream &stream, string &line) { return getline(stream, line, '\n'); }

inline istream &ws(istream &stream) {
  if (!stream.prepare()) return stream;
  while (isspace(stream.look())) stream.take();
  return stream;
}

}
}
