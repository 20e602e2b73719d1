// Inline PTX is refused at its line, if a kernel needs it.
// JUDGE: none
__device__ unsigned lane() {
  unsigned id;
  asm("mov.u32 %0, %%laneid;" : "=r"(id));  // error: inline assembly and PTX statements are not supported
  return id;
}

__global__ void use(unsigned *out) { *out = lane(); }
