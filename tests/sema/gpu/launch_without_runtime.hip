// A launch calls the runtime, so the runtime must be declared.
// JUDGE: none
// FLAGS: -nogpuinc
__attribute__((global)) void kernel();
void run() { kernel<<<1, 1>>>(); }
