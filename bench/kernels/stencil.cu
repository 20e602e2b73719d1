// One step of heat diffusion: a 2D five-point stencil over the interior.
#include "harness.cuh"

__global__ void stencil(const float *in, float *out, int width, int height) {
    int x = blockIdx.x * blockDim.x + threadIdx.x;
    int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x > 0 && x < width - 1 && y > 0 && y < height - 1) {
        int i = y * width + x;
        out[i] = 0.6f * in[i] + 0.1f * (in[i - 1] + in[i + 1] + in[i - width] + in[i + width]);
    }
}

int main(void) {
    const int width = 4000, height = 4000;
    float *in = random_floats(width * height, -1, 1);
    float *out = (float *)zeroed(width * height * sizeof(float));
    dim3 grid(width / 16, height / 16), block(16, 16);

    double best_ms = measure(1, [&] { stencil<<<grid, block>>>(in, out, width, height); });

    double checksum = weighted_sum(out, width * height);
    printf("stencil checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
