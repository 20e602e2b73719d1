// From compute capability 7.0 on, lanes meet at any two warp operations of one kind that have the same mask.
#include "compare.cuh"

constexpr unsigned ALL = 0xffffffff;

__global__ void in_two_ifs(int *out) {
    int lane = threadIdx.x, value = lane;
    if (lane < 16) value = __shfl_xor_sync(ALL, value + 100, 16);
    if (lane >= 16) value = __shfl_xor_sync(ALL, value + 200, 16);
    out[lane] = value;
}

__global__ void hands_over(int *out) {
    __shared__ int box[32];
    int lane = threadIdx.x;
    box[lane] = 0;
    __syncwarp();
    if (lane < 16) {
        __syncwarp();
        out[lane] = box[lane + 16];
    }
    if (lane >= 16) {
        box[lane] = lane;
        __syncwarp();
    }
}

__global__ void in_different_trips(int *out) {
    int lane = threadIdx.x;
    for (int trip = 0; trip < 2; trip++)
        if (lane % 2 == trip) out[lane] = __ballot_sync(ALL, true);
}

__global__ void in_and_after_a_loop(int *out) {
    int lane = threadIdx.x, value = lane;
    for (int left = lane % 2; left > 0; left--) value = __shfl_sync(ALL, value, 4);
    if (lane % 2 == 0) value = __shfl_sync(ALL, value, 5);
    out[lane] = value;
}

// The absent lanes wait only for one another, and then return.
__global__ void without_those_that_return(int *out) {
    int lane = threadIdx.x;
    if (lane < 8)
        out[lane] = __ballot_sync(ALL, true);
    else
        out[lane] = __shfl_sync(ALL << 8, lane, 9);
}

void run(int line, void (*kernel)(int *), int first, int last) {
    int *out = managed<int>(32);
    out[31] = 0;
    kernel<<<1, 32>>>(out);
    cudaDeviceSynchronize();
    compare(line, out[0], first);
    compare(line, out[31], last);
}

int main() {
    run(__LINE__, in_two_ifs, 216, 115);
    run(__LINE__, hands_over, 16, 0);
    run(__LINE__, in_different_trips, -1, -1);
    run(__LINE__, in_and_after_a_loop, 5, 4);
    run(__LINE__, without_those_that_return, 0xff, 9);
    return finish();
}
