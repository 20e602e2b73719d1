// Syntax that chevronc lacks is named as such.
// JUDGE: none
// FLAGS: -std=c++20
_Atomic int a;  // error: '_Atomic' is not supported in C++
export int b;  // error: 'export' is not supported
void c() { co_return; }  // error: coroutines are not supported
void again() { co_return; }
void d() { asm goto("" : : : : out); out:; }  // error: 'asm goto' is not supported
