// A function that may throw does not convert to a pointer that promises it will not.
// JUDGE: clang
void risky();
void (*plain)() = risky;
void (*promised)() noexcept = plain;  // error: noexcept
