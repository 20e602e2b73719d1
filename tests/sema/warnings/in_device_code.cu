// Device code gets the same warnings, each once though the file is compiled for two sides.
// FLAGS: -Wall
__device__ float half_of(float x) { if (x > 0) return x / 2; }  // warning: on every path
__host__ __device__ int both(int x) { if (x) return 1; }        // warning: on every path

__global__ void kernel(float *items, int count) {
  int row = blockIdx.y;               // warning: unused variable 'row'
  __shared__ float tile[8];           // warning: unused variable 'tile'
  if (count = 0) return;              // warning: assignment
  printf("%d\n", half_of(items[0]));  // warning: expects 'int'
  float sum;
  items[1] = sum + 1;                 // warning: 'sum' is uninitialized
}
