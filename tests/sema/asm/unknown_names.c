// A template names only operands that exist, and a clobber only a register.
// JUDGE: clang
void use(int value) {
  asm("incl %5" : "+r"(value));  // error: names no operand
  asm("" : : : "exa");           // error: unknown register name 'exa'
}
