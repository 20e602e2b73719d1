// A header that is not found ends the compilation.
#include "no_such_header.h"  // error: 'no_such_header.h' file not found
