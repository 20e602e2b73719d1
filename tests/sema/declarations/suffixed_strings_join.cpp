// Adjacent string literals join, and a suffix on any applies to the whole.
constexpr unsigned long operator""_n(const char*, unsigned long n) { return n; }
static_assert("a"_n ", " "b"_n == 4, "");
int main() {}
