// A constant expression sees the bits of neither pointers nor padding, and cannot reinterpret an object.
// JUDGE: clang
// FLAGS: -std=c++20
struct Padded { char low; short high; };
constexpr float real = 1;

constexpr long address = __builtin_bit_cast(long, &real);      // error: constant expression
constexpr int padded = __builtin_bit_cast(int, Padded{1, 2});  // error: constant expression
constexpr int punned = reinterpret_cast<const int &>(real);    // error: constant expression
