// The operands of asm are checked at their line.
void use(int value, const int fixed) {
  asm("" : "r"(value));             // error: must start with '=' or '+'
  asm("" : "=r"(value + 1));        // error: must be an lvalue
  asm("" : "=r"(fixed));            // error: read-only
  asm("" : "=r"(value) : "1"(0));   // error: names no output
  asm("" : : "~"(value));           // error: invalid constraint
}
