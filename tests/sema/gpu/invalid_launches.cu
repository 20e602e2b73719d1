// A kernel is always launched, with a grid and a block, and nothing else can be.
__global__ void kernel();
void plain();
void a() { kernel(); }  // error: call to global function 'kernel' not configured
void b() { plain<<<1, 1>>>(); }  // error: kernel call to non-global function 'plain'
void c(int (*pointer)()) { pointer<<<1, 1>>>(); }  // error: must have void return type, and this one returns 'int'
void d() { kernel<<<1>>>(); }  // error: too few execution configuration arguments
