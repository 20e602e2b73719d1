// A kernel's stub calls the runtime, which must be declared as it is defined.
// JUDGE: none
// FLAGS: -cc1 -fhip-new-launch-api
extern "C" int hipLaunchKernel(int);  // error: 'hipLaunchKernel' is not declared as the runtime defines it
__attribute__((global)) void kernel() {}
