// On the host, a HIP kernel becomes two things. Its *stub* is a function that packs the arguments and asks the runtime
// for a launch. Its *handle* is a constant that holds the stub's address. The kernel's own address is the handle's.
//
// See them with:  chevronc -emit-cir kernel_address.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void greet(int year) { printf("hello from %d\n", year); }

void ordinary(int) {}

// The runtime knows a kernel by its registered handle, and by nothing else.
const char *describe(const void *address) {
  hipFuncAttributes attributes;
  return hipFuncGetAttributes(&attributes, address) == hipSuccess ? "a kernel" : "not a kernel";
}

int main() {
  printf("greet is %s\n", describe((const void *)greet));
  printf("ordinary is %s\n", describe((const void *)ordinary));

  // A launch that names the kernel calls the stub...
  greet<<<1, 1>>>(2016);

  // ...and this is what the stub does.
  int year = 2026;
  void *arguments[] = {&year};
  hipLaunchKernel((const void *)greet, dim3(1), dim3(1), arguments, 0, nullptr);
  hipDeviceSynchronize();
}
