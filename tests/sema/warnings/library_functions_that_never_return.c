// The C library's ways out never return, even when a program declares them itself.
// JUDGE: clang
void abort(void);
void exit(int);

int aborts(void) { abort(); }
int exits(void) { exit(1); }
int returns(void) { aborts(); }  // warning: does not return a value
