// Copies and fills that overrun, or whose direction contradicts their pointers.
#include <hip/hip_runtime.h>
#include <stdlib.h>

__device__ int table[4];

int main() {
  int *device, small[4] = {}, large[32] = {}, *heap = (int *)malloc(16);
  hipMalloc(&device, 64);
  hipMemset(device, 0, 64);
  hipMemset(device, 0, MENDED ? 64 : 68); // copy-overrun
  hipMemcpy(device + 8, large, MENDED ? 32 : 64, hipMemcpyHostToDevice); // copy-overrun
  hipMemcpy(small, device, MENDED ? 16 : 64, hipMemcpyDeviceToHost); // copy-overrun
  hipMemcpy(heap, device, MENDED ? 16 : 64, hipMemcpyDeviceToHost); // copy-overrun
  hipMemcpyToSymbol(table, large, MENDED ? 16 : 20); // copy-overrun
  hipMemcpy(large, device, 64, MENDED ? hipMemcpyDeviceToHost : hipMemcpyHostToDevice); // copy-direction
  hipMemset(MENDED ? device : nullptr, 0, 4); // null-pointer
  hipFree(device);
  free(heap);
}
