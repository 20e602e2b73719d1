// Device code may call a variadic function that does not read its arguments, as `std::visit` does.
// FLAGS: -std=c++20
// JUDGE: none
#include <stdio.h>
#include <variant>
__device__ int first(int value, ...) { return value; }
__global__ void kernel() {
  int effects = 0, value = first(4, effects++, 2.0);
  std::variant<int, float> either = 2.f;
  printf("%d %d %d\n", value, effects, std::visit([](auto x) { return int(x); }, either));
}
int main() {
  kernel<<<1, 1>>>();
  cudaDeviceSynchronize();
}
