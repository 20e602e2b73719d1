// An `_Atomic` object or a tied operand must be of a size that an instruction takes.
// JUDGE: none
struct Wide { long parts[4]; };
void a(_Atomic struct Wide *to, struct Wide from) { *to = from; }  // error: an _Atomic object of 32 bytes can only
void b(int n, double d) { asm("" : "=r"(n) : "0"(d)); }  // error: this input cannot share a register with its output
