// Registers, memory, ties, names, constants and flags as the operands of asm.
#include <stdio.h>

asm(".text\nanswer: movl $42, %eax\nret");

struct pair { int low, high; };

int main(void) {
  int sum = 5, cell = 7, twice;
  asm("addl %[amount], %0" : "+r"(sum) : [amount] "g"(cell) : "cc");
  asm("shll %1, %0" : "+m"(cell) : "I"(1 + 2));
  asm("{addl %0, %0|add %0, %0}" : "=r"(twice) : "0"(sum));

  unsigned low, high;
  asm("mull %3" : "=a"(low), "=d"(high) : "a"(0x80000001u), "rm"(6u));
  _Bool is_equal;
  asm("cmpl %2, %1" : "=@ccz"(is_equal) : "r"(sum), "i"(12));
  long wide = 0x100000001;
  asm("incl %k0\n.Lhere%=:" : "+r"(wide));

  register long chosen asm("r10") = 3;
  long copy;
  asm("movq %%r10, %0" : "=&r"(copy) : "r"(chosen));
  struct pair pair = {1, 2};
  asm("rolq $32, %0" : "+r"(pair));
  double root = 9;
  asm("sqrtsd %0, %0" : "+x"(root));
  int answer;
  asm("subq $128, %%rsp; call answer; addq $128, %%rsp" : "=a"(answer));
  __attribute__((vector_size(16))) float lanes = {1, 2, 3, 4};
  asm("" : "+g,x"(lanes));
  asm("" : "+r,m"(lanes) : "m,r"(root));
  root += lanes[3];
  asm volatile("nop");
  asm volatile("" ::: "memory");
  printf("%d %d %d %u %u %d %ld %ld %d %g %d\n", sum, cell, twice, low, high, is_equal, wide, copy, pair.low, root, answer);
}
