// A __device__ variable may have an empty constructor, though that is a template's and only for the host.
#include <stdio.h>

template <class T> struct Box {
  T value;
  Box() {}
};
__device__ Box<int> box;

__global__ void show() { printf("%d\n", box.value); }

int main() {
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
