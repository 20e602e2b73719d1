// Local tables of the addresses of __shared__ variables, as double buffering writes them.
#include <cstdio>

struct View {
    int *data;
    int size;
};

__global__ void prefix_sums(int *out) {
    __shared__ int even[32], odd[32];
    int *buffers[2] = {even, odd};
    int *const lasts[] = {even + 31, &odd[31]};
    const View views[] = {{even, 32}, {odd, 32}};
    int t = threadIdx.x, current = 0;
    even[t] = t + blockIdx.x;
    for (int distance = 1; distance < views[current].size; distance *= 2, current ^= 1) {
        __syncthreads();
        buffers[current ^ 1][t] = buffers[current][t] + (t >= distance ? views[current].data[t - distance] : 0);
    }
    __syncthreads();
    if (t == 0) out[2 * blockIdx.x] = *lasts[current], out[2 * blockIdx.x + 1] = *lasts[0] + views[1].data[1];
}

int main() {
    int *out;
    cudaMallocManaged(&out, 4 * sizeof *out);
    prefix_sums<<<2, 32>>>(out);
    cudaDeviceSynchronize();
    printf("%d %d %d %d\n", out[0], out[1], out[2], out[3]);
    cudaFree(out);
}
