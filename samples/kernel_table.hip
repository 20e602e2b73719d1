// A constant table of kernels holds their handles, filled in before the program starts. A launch through the table
// loads the stub from the handle, and calls that.
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void number(int *values) { values[threadIdx.x] = threadIdx.x + 1; }
__global__ void square(int *values) { values[threadIdx.x] *= values[threadIdx.x]; }
template <int Amount> __global__ void shift(int *values) { values[threadIdx.x] += Amount; }

struct Step {
  const char *name;
  void (*kernel)(int *);
};

const Step steps[] = {{"number", number}, {"square", square}, {"shift", shift<-1>}};

int main() {
  int *values;
  hipMallocManaged(&values, 4 * sizeof(int));

  for (const Step &step : steps) {
    step.kernel<<<1, 4>>>(values);
    hipDeviceSynchronize();
    printf("%-6s %2d %2d %2d %2d\n", step.name, values[0], values[1], values[2], values[3]);
  }
  hipFree(values);
}
