// One sum per block: butterfly shuffles within each warp, then one thread adds the warps' sums.
// A second round of shuffles under `if (warp == 0)` would give wrong sums on PoCL 7.1.
#include "harness.cuh"

#define BLOCK 256

__global__ void reduce_shuffle(const float *in, float *out, int n) {
    __shared__ float warp_sums[BLOCK / 32];
    int tid = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float sum = i < n ? in[i] : 0.0f;
    for (int mask = 16; mask > 0; mask >>= 1) sum += __shfl_xor_sync(0xffffffffu, sum, mask);
    if (tid % 32 == 0) warp_sums[tid / 32] = sum;
    __syncthreads();
    if (tid == 0) {
        for (int warp = 1; warp < BLOCK / 32; warp++) sum += warp_sums[warp];
        out[blockIdx.x] = sum;
    }
}

int main(void) {
    const int n = 1 << 21, blocks = n / BLOCK;
    float *in = random_floats(n, -1, 1);
    float *out = (float *)zeroed(blocks * sizeof(float));

    double best_ms = measure(1, [&] { reduce_shuffle<<<blocks, BLOCK>>>(in, out, n); });

    double checksum = weighted_sum(out, blocks);
    printf("reduce_shuffle checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
