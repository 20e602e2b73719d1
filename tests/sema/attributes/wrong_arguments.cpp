// An attribute takes arguments of the number and the kind that it defines.
int a __attribute__((aligned(3)));  // error: requested alignment is not a power of 2
int b __attribute__((section(1)));  // error: 'section' takes one string
int c __attribute__((visibility("seen")));  // error: unknown visibility 'seen'
typedef int D __attribute__((mode(ZZ)));  // error: the machine mode 'ZZ' is not supported
typedef int E __attribute__((vector_size(16, 2)));  // error: 'vector_size' takes one number
typedef int F __attribute__((vector_size(1L << 40)));  // error: a vector must have from 1 to 65536 elements
void g() __attribute__((constructor(int)));  // error: 'constructor' takes a number, not a type
void h() __attribute__((constructor(1L << 40)));  // error: the argument of 'constructor' is out of range
void i() { int x __attribute__((cleanup(1))); }  // error: 'cleanup' takes the name of one function, whose parameter
