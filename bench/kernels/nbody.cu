// All-pairs gravity, with bodies (x, y, z, mass) staged through shared memory.
#include "harness.cuh"

#define BLOCK 256
#define SOFTENING 0.01f

__global__ void nbody(const float4 *bodies, float4 *accelerations, int n) {
    __shared__ float4 tile[BLOCK];
    int tid = threadIdx.x;
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    float4 self = bodies[i];
    float ax = 0.0f, ay = 0.0f, az = 0.0f;
    for (int base = 0; base < n; base += BLOCK) {
        tile[tid] = bodies[base + tid];
        __syncthreads();
        for (int j = 0; j < BLOCK; j++) {
            float4 other = tile[j];
            float dx = other.x - self.x, dy = other.y - self.y, dz = other.z - self.z;
            float inverse = rsqrtf(dx * dx + dy * dy + dz * dz + SOFTENING);
            float pull = other.w * inverse * inverse * inverse;
            ax += dx * pull;
            ay += dy * pull;
            az += dz * pull;
        }
        __syncthreads();
    }
    accelerations[i] = make_float4(ax, ay, az, 0.0f);
}

int main(void) {
    const int n = 6144;
    float4 *bodies = (float4 *)random_floats(4 * n, 0, 1);
    float4 *accelerations = (float4 *)zeroed(n * sizeof(float4));

    double best_ms = measure(1, [&] { nbody<<<n / BLOCK, BLOCK>>>(bodies, accelerations, n); });

    double checksum = weighted_sum((const float *)accelerations, 4 * n);
    printf("nbody checksum=%.6g best_ms=%.3f\n", checksum, best_ms);
    return 0;
}
