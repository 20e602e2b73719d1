// A kernel gets the bits of a class that the host passes by address, and the host destroys its copy once.
#include <cstdio>

int destroyed;

struct Buffer {
    int *data, size;
    Buffer(int *data, int size) : data(data), size(size) {}
    __host__ __device__ Buffer(const Buffer &other) : data(other.data), size(other.size) {}
    __host__ __device__ ~Buffer() {
#ifndef __CUDA_ARCH__
        destroyed++;
#endif
    }
};

struct Step {
    int amount = 10;
    __host__ __device__ virtual int unused() { return 0; }
};

__global__ void add(char first, Buffer buffer, Step step) {
    if (threadIdx.x < buffer.size) buffer.data[threadIdx.x] = first + step.amount * threadIdx.x;
}

template <class Work> __global__ void apply(Work work) { work(threadIdx.x); }

int main() {
    int *data;
    cudaMallocManaged(&data, 3 * sizeof *data);
    Buffer buffer(data, 3);
    add<<<1, 32>>>(1, buffer, Step());
    int after_launch = destroyed;
    apply<<<1, 3>>>([=] __device__(int index) { buffer.data[index] *= 2; });
    cudaDeviceSynchronize();
    printf("%d %d %d, destroyed %d\n", data[0], data[1], data[2], after_launch);
    cudaFree(data);
}
