// Only CUDA and HIP have launches.
// JUDGE: none
// FLAGS: -cc1
void kernel();
void run() { kernel<<<1, 1>>>(); }  // error: a kernel launch needs CUDA or HIP
