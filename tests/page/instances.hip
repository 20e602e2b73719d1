// instances.js and sizes.js name this file's lines by number.
template <class F> __global__ void for_each_cell(F visit) { visit(threadIdx.x); }
template <class T> void fill(T *cells) { for_each_cell<<<1, 4>>>([=] __device__(int i) { cells[i] = 1; }); }
__global__ void größe(int) {}
void by_address(const void *kernel) { hipLaunchKernel(kernel, 1, 1, nullptr, 0, 0); }
__device__ int total;

int main() {
  fill((int *)nullptr), fill((float *)nullptr), fill((char *)nullptr);
  größe<<<1, 1>>>(1); größe<<<2, 2>>>(2);  // A line that goes on and on, far beyond the edge of any pane, and ends HERE
  by_address((const void *)größe);
  hipMemcpyToSymbol(total, "abc", 4);
}
