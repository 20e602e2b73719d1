// A header cannot be a macro's argument.
// JUDGE: clang
#define SAME(x) x
SAME(
#include <stddef.h>  // error: #include cannot appear in a macro's arguments
)
