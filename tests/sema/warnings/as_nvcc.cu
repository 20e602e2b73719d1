// nvcc warns of these, where clang refuses them or says nothing.
// JUDGE: none
__device__ int counter;

int peek() { return counter; }  // warning: [-Wdevice-variable-on-host]

__global__ void skip(int *result) {
  if (threadIdx.x) goto end;  // warning: [-Wjump-misses-init]
  int value = 1;
  *result = value;
end:;
}
