// Matrix transpose through a padded 32x32 tile in shared memory, four rows per thread.
#include "harness.cuh"

#define TILE 32
#define ROWS 8

__global__ void transpose(const float *in, float *out, int width, int height) {
    __shared__ float tile[TILE][TILE + 1];
    int tx = threadIdx.x, ty = threadIdx.y;
    int x = blockIdx.x * TILE + tx;
    int y = blockIdx.y * TILE + ty;
    for (int j = 0; j < TILE; j += ROWS) tile[ty + j][tx] = in[(y + j) * width + x];
    __syncthreads();
    x = blockIdx.y * TILE + tx;
    y = blockIdx.x * TILE + ty;
    for (int j = 0; j < TILE; j += ROWS) out[(y + j) * height + x] = tile[tx][ty + j];
}

int main(void) {
    const int width = 2560, height = 2400;
    float *in = random_floats(width * height, -1, 1);
    float *out = (float *)zeroed(width * height * sizeof(float));
    dim3 grid(width / TILE, height / TILE), block(TILE, ROWS);

    double best_ms = measure(1, [&] { transpose<<<grid, block>>>(in, out, width, height); });

    double checksum = weighted_sum(out, width * height);
    printf("transpose checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
