#pragma GCC system_header

inline int twice(int value);

class Unused {
  friend int twice(int value) { return 2 * value; }
};
