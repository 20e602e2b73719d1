// The condition of an `#if` is an integer expression.
// JUDGE: clang
#if 1 +  // error: expected value in preprocessor expression
#elif (1  // error: expected ')' in preprocessor expression
#elif 1 2  // error: '2' is not a binary operator in a preprocessor expression
#elif 1 / 0  // error: division by zero in preprocessor expression
#elif 1.5  // error: floating point literal in preprocessor expression
#elif 09  // error: invalid digit '9' in octal constant
#elif MISSING(1)  // error: function-like macro 'MISSING' is not defined
#elif defined  // error: 'defined' requires a macro name
#elif __has_attribute  // error: missing '(' after '__has_attribute'
#endif
