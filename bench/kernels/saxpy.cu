// y = a * x + y, one element per thread.
#include "harness.cuh"

__global__ void saxpy(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) y[i] = a * x[i] + y[i];
}

int main(void) {
    const int n = 1 << 24;
    float *x = random_floats(n, -1, 1);
    float *y = random_floats(n, -1, 1);

    double best_ms = measure(1, [&] { saxpy<<<n / 256, 256>>>(n, 0.5f, x, y); });

    double checksum = weighted_sum(y, n);
    printf("saxpy checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
