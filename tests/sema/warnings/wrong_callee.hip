// Only a kernel can be launched, and a kernel's handle cannot be called.
// JUDGE: none
#include <hip/hip_runtime.h>

__global__ void kernel() {}
void plain() {}

void misuse() {
  void (*handle)() = kernel, (*code)() = plain;
  handle();          // warning: would jump into data [-Wwrong-callee]
  code<<<1, 1>>>();  // warning: which is not a kernel [-Wwrong-callee]
}
