// A macro gets one argument for each parameter, and what it pastes is a token.
#define PASTE(a, b) a##b
PASTE(1)  // error: too few arguments provided to function-like macro invocation
PASTE(1, 2, 3)  // error: too many arguments provided to function-like macro invocation
PASTE(+, -)  // error: pasting formed '+-', an invalid preprocessing token
PASTE(1,  // error: unterminated function-like macro invocation
