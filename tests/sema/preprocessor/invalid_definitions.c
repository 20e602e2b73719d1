// A macro has a name, distinct parameters, and operands for its `#` and `##`.
#define  // error: macro name missing
#define 1  // error: macro name must be an identifier
#define defined  // error: 'defined' cannot be used as a macro name
#define A(1)  // error: expected a macro parameter name
#define B(x, x)  // error: duplicate macro parameter name 'x'
#define C(x y)  // error: missing ')' in macro parameter list
#define D(x) #y  // error: '#' is not followed by a macro parameter
#define E ## x  // error: '##' cannot appear at start of macro expansion
#define F x ##  // error: '##' cannot appear at end of macro expansion
#define G(...) __VA_OPT__ x  // error: missing '(' after __VA_OPT__
#define H(...) __VA_OPT__(x  // error: missing ')' after __VA_OPT__
#define I(...) __VA_OPT__(__VA_OPT__())  // error: __VA_OPT__ cannot be nested within itself
