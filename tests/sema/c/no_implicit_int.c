// Since C99 a called function needs its declaration, and a K&R definition declares only its own parameters.
// JUDGE: clang
int first(value) int value, other; { return 2; }  // error: parameter named 'other' is missing
int second(void) { return unknown(); }            // error: undeclared identifier 'unknown'
