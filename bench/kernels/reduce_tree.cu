// One sum per block, by a halving tree in shared memory.
#include "harness.cuh"

#define BLOCK 256

__global__ void reduce_tree(const float *in, float *out, int n) {
    __shared__ float partial[BLOCK];
    int tid = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    partial[tid] = i < n ? in[i] : 0.0f;
    __syncthreads();
    for (int stride = blockDim.x / 2; stride > 0; stride >>= 1) {
        if (tid < stride) partial[tid] += partial[tid + stride];
        __syncthreads();
    }
    if (tid == 0) out[blockIdx.x] = partial[0];
}

int main(void) {
    const int n = 6 << 20, blocks = n / BLOCK;
    float *in = random_floats(n, -1, 1);
    float *out = (float *)zeroed(blocks * sizeof(float));

    double best_ms = measure(1, [&] { reduce_tree<<<blocks, BLOCK>>>(in, out, n); });

    double checksum = weighted_sum(out, blocks);
    printf("reduce_tree checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
