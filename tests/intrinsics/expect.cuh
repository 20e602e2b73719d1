// Lets a kernel state what must hold. The program prints each line that does not, and then how many it has compared.
__device__ unsigned compared;

__device__ void expect(bool holds, int line) {
    atomicAdd(&compared, 1);
    if (!holds) printf("line %d is wrong in thread %d\n", line, threadIdx.x);
}

#define EXPECT(...) expect((__VA_ARGS__), __LINE__)

__global__ void report() { printf("%u answers compared\n", compared); }
