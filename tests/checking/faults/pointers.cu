// Pointers that a kernel, or the host, must not follow.
#include <stdlib.h>
#include <string.h>

__constant__ int limit;

__global__ void wide(float *p) { *(float4 *)p = make_float4(1, 2, 3, 4); } // misaligned
__global__ void from_heap(int *p) { *p = 1; } // host-pointer-in-kernel
__global__ void from_stack(int *p) { *p = 1; } // host-pointer-in-kernel
__global__ void from_nowhere(int *p) { p[3] = 1; } // null-pointer
__global__ void change(int *p) { *(MENDED ? p : &limit) = 1; } // write-to-constant

int main() {
  int *device, *heap = (int *)malloc(64), stack[16];
  cudaMalloc(&device, 64);
  wide<<<1, 1>>>((float *)device + (MENDED ? 4 : 1));
  from_heap<<<1, 1>>>(MENDED ? device : heap);
  from_stack<<<1, 1>>>(MENDED ? device : stack);
  from_nowhere<<<1, 1>>>(MENDED ? device : nullptr);
  change<<<1, 1>>>(device);

  int *own = MENDED ? heap : device;
  own[1] = 2; // device-pointer-on-host
  memset(own, 0, 64); // device-pointer-on-host
  if (!MENDED) limit = 3; // device-pointer-on-host
  free(heap);
  cudaFree(device);
}
