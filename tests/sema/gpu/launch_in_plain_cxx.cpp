// Only CUDA and HIP have launches.
void kernel();
void run() { kernel<<<1, 1>>>(); }  // error: kernel call to non-global function 'kernel'
