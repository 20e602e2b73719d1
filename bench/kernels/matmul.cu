// Square matrix product through 16x16 tiles in shared memory.
#include "harness.cuh"

#define TILE 16

__global__ void matmul(const float *a, const float *b, float *c, int n) {
    __shared__ float tile_a[TILE][TILE];
    __shared__ float tile_b[TILE][TILE];
    int tx = threadIdx.x, ty = threadIdx.y;
    int col = blockIdx.x * TILE + tx;
    int row = blockIdx.y * TILE + ty;
    float sum = 0.0f;
    for (int t = 0; t < n; t += TILE) {
        tile_a[ty][tx] = a[row * n + t + tx];
        tile_b[ty][tx] = b[(t + ty) * n + col];
        __syncthreads();
        for (int k = 0; k < TILE; k++) sum += tile_a[ty][k] * tile_b[k][tx];
        __syncthreads();
    }
    c[row * n + col] = sum;
}

int main(void) {
    const int n = 512;
    float *a = random_floats(n * n, -1, 1);
    float *b = random_floats(n * n, -1, 1);
    float *c = (float *)zeroed(n * n * sizeof(float));
    dim3 grid(n / TILE, n / TILE), block(TILE, TILE);

    double best_ms = measure(1, [&] { matmul<<<grid, block>>>(a, b, c, n); });

    double checksum = weighted_sum(c, n * n);
    printf("matmul checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
