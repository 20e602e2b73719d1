// An operand must suit its constraint, and only `asm` in a function has any.
struct Bits { int flag : 1; };
void a(struct Bits bits) { asm("" : : "m"(bits.flag)); }  // error: a bit-field cannot be a memory operand of 'asm'
asm("" : : "r"(1));  // error: outside a function, 'asm' takes only a string literal
