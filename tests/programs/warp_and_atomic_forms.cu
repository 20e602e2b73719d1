// The less common forms of the warp functions and atomics, which the bundled headers build from the built-ins.
#include <stdio.h>

__device__ unsigned wrapped, bits;
__device__ long long least;
__device__ unsigned short flag;

__global__ void report() {
  int lane = __lane_id(), same;
  char letter = __shfl_sync(~0u, (char)('a' + lane), 2);
  double half = __shfl_xor(lane / 2.0, 7);
  unsigned evens = __ballot(lane % 2 == 0), matched = __match_all_sync(~0u, 1.5f, &same);
  int uniform = __uni_sync(~0u, lane > 40), mixed = __uni_sync(~0u, lane > 4);
  int sum = __reduce_add_sync(~0u, lane), peak = 0;
  if (evens >> lane & 1) peak = __reduce_max_sync(evens, lane);

  atomicInc(&wrapped, 9);
  atomicOr_block(&bits, 1 << lane % 4);
  atomicMin_system(&least, -lane);
  atomicCAS(&flag, 0, 7);
  __syncthreads();

  if (lane == 0) {
    printf("%c %g %x %x %d %d %d %d %d\n", letter, half, evens, matched, same, uniform, mixed, sum, peak);
    printf("%u %x %lld %d\n", wrapped, bits, least, flag);
  }
}

int main() {
  report<<<1, dim3(8, 4)>>>();
  return cudaDeviceSynchronize();
}
