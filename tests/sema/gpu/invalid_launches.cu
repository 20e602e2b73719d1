// A kernel is always launched, with a grid and a block, and nothing else can be.
__global__ void kernel();
void plain();
void a() { kernel(); }  // error: call to global function 'kernel' not configured
void b() { plain<<<1, 1>>>(); }  // error: kernel call to non-global function 'plain'
void c(int (*pointer)()) { pointer<<<1, 1>>>(); }  // error: cannot launch a function that returns 'int': a kernel
void d() { kernel<<<1>>>(); }  // error: a launch takes 2 to 4 configuration arguments, not 1
