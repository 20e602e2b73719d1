// Stands in for Csmith's own header, so that a generated program also runs inside a kernel.
// The test puts SIDE before each of the program's variables and functions.

#include <limits.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#ifdef __CUDACC__
#define SIDE __device__
#else
#define SIDE
#endif

// Csmith passes NULL through comma operators, after which only nullptr is still a null pointer.
#ifdef __cplusplus
#undef NULL
#define NULL nullptr
#endif

// What Csmith's arithmetic helpers expect. They avoid overflow and division by zero.
#define STATIC SIDE static inline
#define FUNC_NAME(name) safe_##name
#define UNDEFINED(value) (value)
#define LOG_INDEX
#define LOG_EXEC
#define UNSAFE_FLOAT
#include <csmith/safe_math.h>

// The program ends by passing the value of each global variable to this.
#define transparent_crc(value, name, is_verbose) show(name, value)
#define platform_main_begin()
#define platform_main_end(checksum, is_verbose)
#define crc32_gentab()

SIDE static void show(const char *name, unsigned long long value) { printf("%s = %llx\n", name, value); }

SIDE static int program(void);

#ifdef __CUDACC__
__global__ void kernel() { program(); }

int main() {
    kernel<<<1, 1>>>();
    return cudaDeviceSynchronize();
}
#else
int main(void) { return program(); }
#endif
