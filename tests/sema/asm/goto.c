// Assembly that jumps to a label of C is refused.
// JUDGE: none
void use(void) {
  asm goto("" : : : : done);  // error: 'asm goto' is not supported
done:;
}
