// What generated kernels share: their variables, some functions to call, and launches of many shapes.
#include <algorithm>
#include <cstdio>

constexpr unsigned INPUTS = 4096, MOST_THREADS = 256, BLOCKS = 3, ROW = BLOCKS * MOST_THREADS, OUTPUTS = 24 * ROW;
constexpr unsigned ALL = 0xffffffffu;

struct Mixed {
    unsigned char low;
    short middle;
    unsigned high;
    int narrow : 5;
    unsigned wide : 19;
};

struct Table {
    unsigned entries[32];
};

__device__ Mixed mix(unsigned first, unsigned second) {
    Mixed mixed = {};
    mixed.low = first;
    mixed.middle = first >> 3;
    mixed.high = second;
    mixed.narrow = first ^ second;
    mixed.wide = first + second;
    return mixed;
}

__device__ unsigned unmix(Mixed mixed) { return mixed.low + mixed.middle * 3 + mixed.high + mixed.narrow + mixed.wide; }

__device__ unsigned steps_to_multiple(unsigned value, unsigned &last) {
    for (unsigned step = 0; step < 6; step++) {
        if (value % 5 == 0) return step;
        last = value = value * 7 + 3;
    }
    return value;
}

__device__ void exchange(unsigned *first, unsigned *second) {
    unsigned kept = *first;
    *first = *second + 1;
    *second = kept;
}

// Any float: huge, tiny, infinite or a NaN as often as ordinary.
__device__ float any_float(unsigned bits) {
    if (bits % 2) return (int)bits % 4096 / 64.0f;
    return __uint_as_float(bits * 2654435761u | (bits % 14 == 0 ? 0x7f800000 : 0));
}

__device__ unsigned folded(unsigned long long wide) { return wide ^ wide >> 32; }

// All NaNs count as one.
__device__ unsigned bits_of(double value) { return value == value ? folded(__double_as_longlong(value)) : 1; }

#define PARAMETERS const unsigned *in, unsigned *out, unsigned *sums, unsigned n, Table table

#define BEGIN                                                                          \
    __shared__ unsigned tile[MOST_THREADS], bins[8];                                   \
    const unsigned size = blockDim.x * blockDim.y * blockDim.z;                        \
    const unsigned t = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); \
    const unsigned id = blockIdx.x * size + t;                                         \
    const int x = blockIdx.x * blockDim.x + threadIdx.x;                               \
    unsigned a = in[id], b = id, c = n, own[8] = {1, 2, 3};                            \
    unsigned long long wide = threadIdx.x;                                             \
    float real = t;

#define CLEAR_SHARED                                             \
    tile[t] = t;                                                 \
    for (unsigned bin = t; bin < 8; bin += size) bins[bin] = 0;  \
    __syncthreads();

#define END out[id] = a + 3 * b + 5 * c + own[a % 8] + folded(wide) + __float_as_uint(real);

void launch_in_every_shape(const char *name, void (*kernel)(PARAMETERS)) {
    unsigned *in, *out, *sums, state = 1;
    cudaMallocManaged(&in, INPUTS * sizeof *in);
    cudaMallocManaged(&out, (OUTPUTS + 8) * sizeof *out);
    sums = out + OUTPUTS;
    Table table;
    for (unsigned i = 0; i < INPUTS; i++) table.entries[i % 32] = in[i] = (state = state * 1664525 + 1013904223) >> i % 29;
    for (dim3 block : {dim3(32), dim3(64, 2), dim3(37), dim3(5, 3, 2), dim3(16, 16), dim3(1, 40), dim3(192)}) {
        cudaMemset(out, 0, (OUTPUTS + 8) * sizeof *out);
        kernel<<<BLOCKS, block>>>(in, out, sums, 3 + block.y, table);
        unsigned hash = cudaDeviceSynchronize();
        for (unsigned i = 0; i < OUTPUTS + 8; i++) hash = (hash ^ out[i]) * 16777619;
        printf("%s in blocks of %u x %u x %u: %08x\n", name, block.x, block.y, block.z, hash);
    }
}
