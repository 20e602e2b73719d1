// Wrong uses of warp operations. KERNEL names the one to run.
constexpr unsigned ALL = 0xffffffff;

__global__ void barrier(int *out) {
    if (threadIdx.x >= 40) *out = __shfl_sync(ALL, 1, 0);
    __syncthreads();
}

__global__ void vote(int *out) {
    if (threadIdx.x < 16) __syncwarp();
    out[threadIdx.x] = __ballot_sync(ALL, true);
}

__global__ void wide(int *out) { out[threadIdx.x] = __shfl_down_sync(ALL, 1, 1, threadIdx.x < 32 ? 32 : 64); }

int main() {
    int *out;
    cudaMalloc(&out, 64 * sizeof *out);
    KERNEL<<<1, 64>>>(out);
    cudaDeviceSynchronize();
}
