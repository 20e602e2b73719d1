// An operand in a register must fit in one. Other compilers find this only when they emit code.
// JUDGE: none
struct Large { long parts[9]; };
void clear(struct Large large) { asm("" : "=r"(large)); }  // error: a value of type 'struct Large' does not fit
