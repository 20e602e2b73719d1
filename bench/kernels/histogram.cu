// Byte histogram: atomics on per-block bins in shared memory, merged with global atomics.
#include "harness.cuh"

#define BINS 256

__global__ void histogram(const unsigned char *data, unsigned *bins, int n) {
    __shared__ unsigned block_bins[BINS];
    int tid = threadIdx.x;
    block_bins[tid] = 0;
    __syncthreads();
    int stride = gridDim.x * blockDim.x;
    for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += stride)
        atomicAdd(&block_bins[data[i]], 1u);
    __syncthreads();
    atomicAdd(&bins[tid], block_bins[tid]);
}

int main(void) {
    const int n = 1 << 23;
    unsigned char *host = (unsigned char *)malloc(n);
    for (int i = 0; i < n; i++) host[i] = (unsigned char)uniform(0, BINS);
    unsigned char *data = (unsigned char *)zeroed(n);
    check(cudaMemcpy(data, host, n, cudaMemcpyHostToDevice));
    free(host);
    unsigned *bins = (unsigned *)zeroed(BINS * sizeof(unsigned));

    double best_ms = measure(1, [&] { histogram<<<1024, BINS>>>(data, bins, n); });

    // The counts are exact, so hash them: a single lost update shows.
    unsigned counts[BINS], hash = 0;
    check(cudaMemcpy(counts, bins, sizeof counts, cudaMemcpyDeviceToHost));
    for (int i = 0; i < BINS; i++) hash = (hash + counts[i]) * 2654435761u;
    double checksum = hash;
    printf("histogram checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
