// Pasting a suffix onto a literal makes a user-defined literal.
#include <stdio.h>

constexpr size_t operator""_length(const char *, size_t length) { return length; }
#define LENGTH(text) text##_length

int main() { printf("%zu\n", LENGTH("four")); }
