// An operand of inline PTX must fit the register that its constraint names.
// JUDGE: none
// FLAGS: --offload-arch=sm_80
__device__ void load(int *p) {
  asm("ld.u32 %0, [%1];" : "=r"(*p) : "l"(p));
  asm("ld.u32 %0, [%1];" : "=r"(*p) : "r"(p));  // error: has 8 bytes, and its constraint names a register of 4
}
