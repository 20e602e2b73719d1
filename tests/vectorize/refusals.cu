// Each `remark:` comment stands on the line that -Rpass=vectorize names, and quotes a part of its message.
#include <cstdio>

__device__ int factorial(int n) { return n < 2 ? 1 : n * factorial(n - 1); } // remark: this function is recursive
__global__ void recurses(int *out) { out[threadIdx.x] = factorial(threadIdx.x % 8); }

__device__ int twice(int n) { return 2 * n; }
__device__ int (*operation)(int) = twice;
__global__ void calls_through_pointer(int *out) { out[threadIdx.x] = operation(threadIdx.x); } // remark: through a pointer

__global__ void prints(int *) {
    if (threadIdx.x < 2) printf("thread %u\n", threadIdx.x); // remark: it prints
}

__global__ void jumps_into_loop(int *out) {
    int sum = 0, i = 0;
    if (threadIdx.x % 2) goto middle; // remark: jumps into the middle of a loop
    for (; i < 4; i++) {
        sum += 10;
    middle:
        sum++;
    }
    out[threadIdx.x] = sum;
}

__global__ void takes_lock(int *out) {
    while (atomicCAS(&out[64], 0, 1) != 0) {} // remark: may wait for another thread
    out[0] += threadIdx.x;
    atomicExch(&out[64], 0);
}

// In these three, the first warp waits for the second, and what it has seen passes through memory.
__global__ void polls_for_its_warp(int *out) {
    __shared__ int seen;
    if (threadIdx.x == 32) atomicExch(out, 1);
    if (threadIdx.x >= 32) return;
    do { __syncwarp(); if (threadIdx.x == 0) seen = atomicAdd(out, 0); __syncwarp(); } while (!seen); // remark: may wait
}

__global__ void polls_into_chosen_array(int *out) {
    int own[2] = {}, other[2] = {}, *chosen = out[64] ? other : own;
    if (threadIdx.x == 32) atomicExch(out, 1);
    while (!own[0]) chosen[out[64]] = atomicAdd(out, 0); // remark: may wait
}

__global__ void polls_into_global_memory(int *out) {
    if (threadIdx.x == 32) atomicExch(out, 1);
    while (!out[1 + threadIdx.x]) out[1 + threadIdx.x] = atomicAdd(out, 0); // remark: may wait
}

__global__ void parts_at_barrier(int *out) {
    if (threadIdx.x % 2) {
        out[threadIdx.x] = 1;
        __syncthreads(); // remark: may pass by this barrier
    } else {
        __syncthreads();
        out[threadIdx.x] = out[threadIdx.x + 1] + 1;
    }
}

__global__ void meets_across_branches(int *out) {
    if (threadIdx.x % 2)
        out[threadIdx.x] = __shfl_xor_sync(~0u, 1, 1); // remark: threads in another branch
    else
        out[threadIdx.x] = __shfl_xor_sync(~0u, 2, 1);
}

__global__ void keeps_large_array(int *out) {
    int values[8192]; // remark: arrays are too large
    for (int i = 0; i < 8192; i++) values[i] = i * threadIdx.x;
    out[threadIdx.x] = values[out[64] + 5];
}

__global__ void matches(int *out) { out[threadIdx.x] = __match_any_sync(~0u, threadIdx.x % 3); } // remark: no vector form

__global__ void follows_indices(int *out) {
    int place = threadIdx.x;
    for (int left = threadIdx.x % 4; left > 0; left--) place = out[64 + out[64 + out[64 + place]]]; // remark: follow indices
    out[threadIdx.x] = place;
}

#define FOUR(each, n) each(4 * (n)) each(4 * (n) + 1) each(4 * (n) + 2) each(4 * (n) + 3)
#define SIXTEEN(each, n) FOUR(each, 4 * (n)) FOUR(each, 4 * (n) + 1) FOUR(each, 4 * (n) + 2) FOUR(each, 4 * (n) + 3)
#define EIGHTY(each) SIXTEEN(each, 0) SIXTEEN(each, 1) SIXTEEN(each, 2) SIXTEEN(each, 3) SIXTEEN(each, 4)

#define CASE(n) case n: out[n] = 3 * (n); break;
__global__ void goes_many_ways(int *out) { switch (threadIdx.x) { EIGHTY(CASE) } } // remark: too many different ways

#define SCATTER(n) out[threadIdx.x ^ 1] += n, out[threadIdx.x ^ 1] ^= n;
__global__ void scatters(int *out) { EIGHTY(SCATTER) } // remark: addresses lie far apart

int main() {
    int *out;
    cudaMallocManaged(&out, 128 * sizeof *out);
    for (auto kernel : {recurses, calls_through_pointer, prints, jumps_into_loop, takes_lock, polls_for_its_warp,
                        polls_into_chosen_array, polls_into_global_memory, parts_at_barrier, meets_across_branches,
                        keeps_large_array, matches, follows_indices, goes_many_ways, scatters}) {
        cudaMemset(out, 0, 128 * sizeof *out);
        kernel<<<1, 64>>>(out);
        cudaDeviceSynchronize();
        printf("%d %d %d\n", out[0], out[5], out[63]);
    }
}
