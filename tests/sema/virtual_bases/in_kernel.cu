// Virtual bases work on the device, with its own vtables and VTTs.
#include <stdio.h>
struct Top {
  int value = 1;
  __device__ virtual int get() { return value; }
};
struct Left : virtual Top {
  int seen;
  __device__ Left() { seen = get(); }
};
struct Right : virtual Top {
  int more = 10;
  __device__ int get() override { return value + more; }
};
struct Bottom : Left, Right {
  __device__ Bottom(int start) { value = start; }
};
__global__ void kernel() {
  Bottom bottom(threadIdx.x);
  Left &left = bottom;
  printf("%d %d\n", left.seen, left.get());
}
int main() {
  kernel<<<1, 2>>>();
  cudaDeviceSynchronize();
}
