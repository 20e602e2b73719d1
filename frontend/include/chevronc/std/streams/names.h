// The flags and modes that programs know as members of `ios`. They stand apart because `streambuf` needs them too.
#pragma once

#include <iosfwd>

namespace std {
inline namespace __chevronc {

struct __ios_names {
  using fmtflags = int;
  static constexpr fmtflags boolalpha = 1, showbase = 0x200, showpoint = 0x400, showpos = 0x800;
  static constexpr fmtflags skipws = 0x1000, unitbuf = 0x2000, uppercase = 0x4000;
  static constexpr fmtflags dec = 2, hex = 8, oct = 0x40, basefield = dec | hex | oct;
  static constexpr fmtflags fixed = 4, scientific = 0x100, floatfield = fixed | scientific;
  static constexpr fmtflags internal = 0x10, left = 0x20, right = 0x80, adjustfield = internal | left | right;

  using iostate = int;
  static constexpr iostate goodbit = 0, badbit = 1, eofbit = 2, failbit = 4;

  using openmode = int;
  static constexpr openmode app = 1, ate = 2, binary = 4, in = 8, out = 16, trunc = 32;

  // These have the values of SEEK_SET, SEEK_CUR and SEEK_END.
  enum seekdir { beg, cur, end };

  using char_type = char;
  using int_type = int;
  using pos_type = streampos;
  using off_type = streamoff;
};

}
}
