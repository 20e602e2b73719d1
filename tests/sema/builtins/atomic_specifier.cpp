// In C++, `_Atomic(T)` is for numbers and pointers.
// JUDGE: none
struct Pair { int a, b; };
_Atomic(int) count;
_Atomic(Pair) pair;  // error: '_Atomic' takes only a number or a pointer
