// Launch overhead: best_ms is for 20,000 one-block launches, each followed by a synchronize.
#include "harness.cuh"

__global__ void launch_latency(int *counter) {
    if (threadIdx.x == 0) *counter += 1;
}

int main(void) {
    int *counter = (int *)zeroed(sizeof(int));

    double best_ms = measure(20000, [&] { launch_latency<<<1, 32>>>(counter); });

    int launches;
    check(cudaMemcpy(&launches, counter, sizeof launches, cudaMemcpyDeviceToHost));
    double checksum = launches;
    printf("launch_latency checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
