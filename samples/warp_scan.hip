// The lanes of a warp pass values to one another with no memory and no barrier.
#include <hip/hip_runtime.h>
#include <stdio.h>

const int lanes = 8;

// Each lane ends up with the sum of its own value and all those before it.
__global__ void running_totals(int *values) {
  int lane = threadIdx.x, total = values[lane];
  for (int distance = 1; distance < lanes; distance *= 2) {
    int earlier = __shfl_up(total, distance);  // Every lane takes part, even one that ignores the answer.
    if (lane >= distance) total += earlier;
  }
  values[lane] = total;
}

int main() {
  int *values;
  hipMallocManaged(&values, lanes * sizeof(int));
  for (int i = 0; i < lanes; i++) values[i] = 2 * i + 1;

  running_totals<<<1, lanes>>>(values);
  hipDeviceSynchronize();

  printf("sums of odd numbers:");
  for (int i = 0; i < lanes; i++) printf(" %d", values[i]);
  printf("\n");
  hipFree(values);
}
