// The smallest launch. Follow it with:  chevronc explain one_launch.hip  and  chevronc run --trace one_launch.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void scale(int *values, int factor) { values[threadIdx.x] *= factor; }

int main() {
  int *values;
  hipMallocManaged(&values, 4 * sizeof(int));
  for (int i = 0; i < 4; i++) values[i] = i + 1;

  scale<<<1, 4>>>(values, 10);
  hipDeviceSynchronize();

  printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
  hipFree(values);
}
