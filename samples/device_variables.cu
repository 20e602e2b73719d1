// A variable on the device has a shadow on the host: a global of the same name that holds nothing. The program
// registers the shadow's address at start-up, and the runtime uses that address to find the real variable.
#include <stdio.h>

__constant__ int coefficients[3];
__device__ int largest;

__device__ int polynomial(int x) { return (coefficients[2] * x + coefficients[1]) * x + coefficients[0]; }

__global__ void find_largest() { atomicMax(&largest, polynomial(threadIdx.x)); }

int main() {
  const int hill[3] = {5, 12, -1};
  cudaMemcpyToSymbol(coefficients, hill, sizeof hill);

  find_largest<<<1, 16>>>();

  int answer;
  cudaMemcpyFromSymbol(&answer, largest, sizeof answer);
  printf("5 + 12x - x^2 peaks at %d\n", answer);
}
