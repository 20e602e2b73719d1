// Inline PTX that does more than read a special register is refused at its line, if a kernel needs it.
// JUDGE: none
__device__ unsigned reversed(unsigned bits) {
  asm("brev.b32 %0, %0;" : "+r"(bits));  // error: inline assembly and PTX statements are not supported
  return bits;
}

__global__ void use(unsigned *out) { *out = reversed(*out); }
