// Destructors, bases, virtual calls and pointers to methods in a kernel.
#include <cstdio>

struct Counted {
  int *count;
  __device__ Counted(int *count) : count(count) { *count += 1; }
  __device__ ~Counted() { *count += 10; }
};

struct Shape {
  __device__ virtual ~Shape() {}
  __device__ virtual int area() const = 0;
  virtual const char *host_name() const { return "shape"; }
};

struct Scaled {
  int scale = 2;
  __device__ virtual int scaled(int value) { return value * scale; }
};

struct Square : Shape, Scaled, Counted {
  int side;
  __device__ Square(int side, int *count) : Counted(count), side(side) {}
  __device__ int area() const override { return side * side; }
  __device__ int scaled(int value) override { return Scaled::scaled(value) + side; }
};

__global__ void measure(int *results, int *counts) {
  int *count = &counts[threadIdx.x];
  Square local(threadIdx.x, count);
  Shape *made = new Square(threadIdx.x + 1, count);
  Scaled &scaled = local;
  int (Scaled::*method)(int) = &Scaled::scaled;
  __syncthreads();
  results[threadIdx.x] = (scaled.*method)(made->area());
  delete made;
}

int main() {
  int *numbers;
  cudaMallocManaged(&numbers, 6 * sizeof(int));
  cudaMemset(numbers, 0, 6 * sizeof(int));
  measure<<<1, 3>>>(numbers, numbers + 3);
  cudaDeviceSynchronize();
  for (int i = 0; i < 3; i++) printf("%d %d\n", numbers[i], numbers[3 + i]);
}
