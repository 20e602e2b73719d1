// A launch calls the runtime, so the runtime must be declared.
// JUDGE: none
// FLAGS: -cc1
__attribute__((global)) void kernel();
void run() { kernel<<<1, 1>>>(); }  // error: can't find declaration for hipConfigureCall
