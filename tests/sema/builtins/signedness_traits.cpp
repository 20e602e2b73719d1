// Floats are signed, bool is unsigned, and an enumeration is neither.
// JUDGE: clang
enum Level : int { Low };
static_assert(__is_signed(int) && __is_signed(const float) && !__is_signed(unsigned) && !__is_signed(Level));
static_assert(__is_unsigned(bool) && __is_unsigned(char16_t) && !__is_unsigned(double) && !__is_unsigned(int *));

// Libraries also use the word as a name.
struct Limits { static const bool __is_signed = true; };
int main() { return Limits::__is_signed ? 0 : 1; }
