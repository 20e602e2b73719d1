// Runs `exercise`, which the including file defines, in a kernel. Under g++, the judge, it runs on the host.

#include <stdio.h>

#ifdef __CUDACC__
#define DEVICE __device__
DEVICE void exercise();
__global__ void kernel() { exercise(); }

int main() {
  kernel<<<1, 1>>>();
  return cudaDeviceSynchronize();
}
#else
#define DEVICE
void exercise();

int main() { exercise(); }
#endif

#define SHOW(...) printf("%s = %g\n", #__VA_ARGS__, double(__VA_ARGS__))
