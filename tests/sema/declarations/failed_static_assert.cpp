// A static assertion that does not hold is an error, with its message if it has one.
static_assert(sizeof(char) == 2);  // error: static assertion failed
static_assert(sizeof(char) == 2, "a byte is one byte");  // error: static assertion failed: a byte is one byte
