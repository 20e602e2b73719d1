// An operand must suit its constraint, and only `asm` in a function has any.
struct Bits { int flag : 1; };
struct Large { long parts[9]; };
void a(struct Bits bits) { asm("" : : "m"(bits.flag)); }  // error: a bit-field cannot be a memory operand of 'asm'
void b(struct Large large) { asm("" : "=r"(large)); }  // error: a value of type 'struct Large' does not fit
asm("" : : "r"(1));  // error: outside a function, 'asm' takes only a string literal
