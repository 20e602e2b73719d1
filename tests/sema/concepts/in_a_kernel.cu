// Constraints choose between kernels.
// FLAGS: -std=c++20
#include <stdio.h>
#include <type_traits>

template <class T> concept Real = std::is_floating_point_v<T>;

template <Real T> __global__ void show(T value) { printf("real %g\n", value); }
template <class T> __global__ void show(T value) { printf("whole %d\n", value); }

int main() {
  show<<<1, 1>>>(3.5f);
  show<<<1, 1>>>(3);
  cudaDeviceSynchronize();
}
