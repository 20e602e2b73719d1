// Since C99 a function and a parameter need their declarations.
// JUDGE: clang
int first(value) { return 1; }  // error: parameter 'value' was not declared
int second(value) int value, other; { return 2; }  // error: parameter named 'other' is missing
int third(void) { return unknown(); }  // error: undeclared identifier 'unknown'
