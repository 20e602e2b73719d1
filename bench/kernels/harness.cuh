// What the CUDA kernels share. opencl_harness.h gives their twins the same data and the same timing.
#pragma once
#include <cuda_runtime.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

inline unsigned lcg_state = 1;

inline float uniform(float low, float high) {
    lcg_state = lcg_state * 1664525u + 1013904223u;
    return low + (high - low) * ((lcg_state >> 8) / 16777216.0f);
}

inline void check(cudaError_t status) {
    if (status != cudaSuccess) {
        fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(status));
        exit(1);
    }
}

inline double now_ms(void) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1e3 + t.tv_nsec / 1e6;
}

inline void *zeroed(size_t bytes) {
    void *device;
    check(cudaMalloc(&device, bytes));
    check(cudaMemset(device, 0, bytes));
    return device;
}

inline float *random_floats(int n, float low, float high) {
    float *host = (float *)malloc(n * sizeof(float)), *device;
    for (int i = 0; i < n; i++) host[i] = uniform(low, high);
    check(cudaMalloc((void **)&device, n * sizeof(float)));
    check(cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice));
    free(host);
    return device;
}

// Random signed weights, so that misplaced or wrong values do not average out.
inline double weighted_sum(const float *device, int n) {
    float *host = (float *)malloc(n * sizeof(float));
    check(cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost));
    double sum = 0;
    for (int i = 0; i < n; i++) sum += (double)host[i] * uniform(-1, 1);
    free(host);
    return sum;
}

// The best of five runs, after one to warm up. A run is `launches` launches, each waited for.
template <class Launch> double measure(int launches, Launch launch) {
    double best_ms = 1e30;
    for (int run = 0; run <= 5; run++) {
        double start = now_ms();
        for (int i = 0; i < launches; i++) {
            launch();
            check(cudaDeviceSynchronize());
        }
        if (run > 0) best_ms = fmin(best_ms, now_ms() - start);
    }
    check(cudaGetLastError());
    return best_ms;
}
