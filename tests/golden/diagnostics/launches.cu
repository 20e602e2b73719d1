// What may be launched, and how.
// DIAGNOSTICS:
__global__ void fill(int *out) {}
__device__ void step() {}
void prepare() {}
__global__ int counts() { return 0; }
struct Grid { __global__ void method() {} };

void launch(int *out, int (*query)()) {
  fill(out);
  prepare<<<1, 1>>>();
  step<<<1, 1>>>();
  fill<<<1>>>(out);
  fill<<<1, 1>>>();
  query<<<1, 1>>>();
}

__global__ void parent(int *out) { fill<<<1, 1>>>(out); }
