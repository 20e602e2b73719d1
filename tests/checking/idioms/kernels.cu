// Correct kernels that look suspicious.
#include <string.h>

struct Padded {
  char tag;
  double value;
};

__global__ void returns_early(int *out, int n) {
  __shared__ int cells[64];
  if (threadIdx.x >= n) return;
  cells[threadIdx.x] = threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = __shfl_sync(0xffffffff, cells[n - 1 - threadIdx.x], 0);
}

__global__ void swaps(int *largest) {
  int seen = *largest, assumed;
  do {
    assumed = seen;
    seen = atomicCAS(largest, assumed, max(assumed, (int)threadIdx.x));
  } while (seen != assumed);
}

__global__ void agrees(int *found) {
  for (int i = 0; i < 3; i++) *found = 1;
}

__global__ void copies_padding(Padded *out) {
  __shared__ Padded staged[8];
  staged[threadIdx.x].tag = 'a';
  staged[threadIdx.x].value = 1;
  __syncthreads();
  Padded own = staged[7 - threadIdx.x];
  memcpy(&out[threadIdx.x], &staged[0], sizeof own);
  out[threadIdx.x] = own;
}

__global__ void own_bytes(char *text) { text[threadIdx.x] = "abcdefgh"[threadIdx.x]; }

__global__ void signals(int *out) {
  __shared__ int message;
  __shared__ volatile int is_ready;
  if (threadIdx.x == 0) is_ready = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    message = 5;
    __threadfence_block();
    is_ready = 1;
  } else if (threadIdx.x == 0) {
    while (!is_ready) {}
    *out = message;
  }
}

// The orders of the atomic operations stand in for fences.
__global__ void releases(int *out) {
  __shared__ int message, is_ready, reply, has_replied;
  if (threadIdx.x == 0) is_ready = has_replied = 0;
  __syncthreads();
  if (threadIdx.x == 32) {
    message = 5;
    __nv_atomic_store_n(&is_ready, 1, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
    while (!__nv_atomic_load_n(&has_replied, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK)) {}
    *out = reply;
  } else if (threadIdx.x == 0) {
    while (!__nv_atomic_load_n(&is_ready, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK)) {}
    reply = message + 1;
    __nv_atomic_fetch_add(&has_replied, 1, __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE);
  }
}

__device__ int last_of(const int *end) { return end[-1]; }

__global__ void pointers_outside(int *out) {
  int first[4] = {1, 2, 3, 4}, second[4] = {5, 6, 7, 8};
  int *from_one = out - 1, *heap = (int *)malloc(4);
  *heap = last_of(first + 4) + last_of(second + 4);
  from_one[1] = *heap;
  free(heap);
}

int main() {
  int *p;
  cudaMalloc(&p, 256);
  returns_early<<<1, 64>>>(p, 40);
  swaps<<<4, 64>>>(p);
  agrees<<<4, 64>>>(p);
  copies_padding<<<1, 8>>>((Padded *)p);
  own_bytes<<<1, 8>>>((char *)p);
  signals<<<1, 64>>>(p);
  releases<<<1, 64>>>(p);
  pointers_outside<<<1, 1>>>(p);
  cudaFree(p);
}
