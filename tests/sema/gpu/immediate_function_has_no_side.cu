// A consteval function runs in the compiler, so either side may call it, whatever its marker.
// FLAGS: -std=c++20
__device__ consteval int lanes() { return 32; }
__host__ consteval int rows() { return 4; }
__global__ void show() { printf("%d\n", rows()); }
int main() {
  printf("%d\n", lanes());
  show<<<1, 1>>>();
  cudaDeviceSynchronize();
}
