// A symbol has one definition, which an alias must name. Other compilers find this only when they emit code.
// JUDGE: none
void one() asm("same");
void two() asm("same");
void one() {}
void two() {}  // error: definition with same mangled name 'same' as another definition
void alias() __attribute__((alias("nowhere")));  // error: an alias must name a definition of the same kind in this
