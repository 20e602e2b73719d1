// A program's own device allocator takes the place of the bundled one, even in code that comes before it.
__global__ void churn() { delete new int(1); }

__device__ long pool[4];
__device__ void *operator new(size_t size) {
  printf("new %d\n", int(size));
  return pool;
}
__device__ void operator delete(void *memory) noexcept { printf("delete %d\n", memory == pool); }

int main() {
  churn<<<1, 1>>>();
  cudaDeviceSynchronize();
}
