// Prints a hash of each function's results, for every value of its first operand. As plain C++ with NVIDIA's headers
// this wrote float16.out. As CUDA it runs a kernel, or with ON_HOST our host code, and must print the same.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <fenv.h>
#include <math.h>
#include <stdio.h>

typedef unsigned long long Bits;
const unsigned VALUES = 1 << 16, MOST_RESULTS = 64;

template <class To, class From> __host__ __device__ To as(From from) { return __builtin_bit_cast(To, from); }

template <class T> __host__ __device__ Bits bits_of(T value) { return value; }
__host__ __device__ Bits bits_of(float value) { return as<unsigned>(value); }
__host__ __device__ Bits bits_of(half value) { return __half_as_ushort(value); }
__host__ __device__ Bits bits_of(nv_bfloat16 value) { return __bfloat16_as_ushort(value); }
__host__ __device__ Bits bits_of(half2 pair) { return bits_of(pair.x) | bits_of(pair.y) << 16; }
__host__ __device__ Bits bits_of(nv_bfloat162 pair) { return bits_of(pair.x) | bits_of(pair.y) << 16; }

__host__ __device__ Bits mix(Bits x) {
  x = (x ^ x >> 31) * 0x9e3779b97f4a7c15;
  return x ^ x >> 29;
}

// Operands that are special, equal, opposite or near are far more common than by chance.
__host__ __device__ unsigned short partner(unsigned short first, Bits random, unsigned short infinity) {
  const unsigned short sign = random >> 8 & 0x8000, any = random >> 32, kind = random & 7;
  if (first % 0x8000 == 0 || kind == 0) return sign;
  if (kind == 1) return sign | (infinity + any % 2);
  if (kind == 2) return sign ^ first;
  return kind < 6 ? sign ^ first ^ any % 0x1000 : any;
}

// A step of -1 to 2 in the last place, or a larger one.
__host__ __device__ long long wobble(Bits random) { return random & 4 ? (long long)(random % 4) - 1 : random >> 48; }

struct Recorder {
  Bits *next;
  const char **names;

  __host__ __device__ void add(const char *name, Bits result) {
#ifndef __CUDA_ARCH__
    if (names) *names++ = name;
#endif
    *next = result;
    next += VALUES;
  }
};
#define TEXT(...) #__VA_ARGS__
#define TRY(...) recorder.add(TEXT(__VA_ARGS__), bits_of(__VA_ARGS__));

// NVIDIA has no host code for some functions, so the reference does what its manual says.
#ifdef __CUDACC__
#define TRY_AS(call, reference) recorder.add(TEXT(call), bits_of(call));
#else
#define TRY_AS(call, reference) recorder.add(TEXT(call), bits_of(reference));

// The processor cuts the result toward zero, and a last bit of 1 keeps the next rounding from seeing a tie.
template <class T> T fused(T a, T b, T c) {
  const volatile double x = float(a), y = float(b), z = float(c);
  fesetround(FE_TOWARDZERO);
  feclearexcept(FE_INEXACT);
  const volatile double cut = fma(x, y, z);
  const bool is_inexact = fetestexcept(FE_INEXACT);
  fesetround(FE_TONEAREST);
  return T(as<double>(as<Bits, double>(cut) | is_inexact));
}

// Unlike the manual and a GPU, NVIDIA's host code for `bfloat16` does not order the zeros in the `_nan` forms.
template <class T> T unless_nan(T a, T b, T extreme) { return __hisnan(a) || __hisnan(b) ? T(NAN) : extreme; }

// Two roundings in one direction are as good as one.
template <class Integer> float to_float(const volatile Integer value, int direction) {
  fesetround(direction);
  const volatile float result = value;
  fesetround(FE_TONEAREST);
  return result;
}
#endif

enum class Group { arithmetic, comparisons, from_float16, to_float16, mathematics };

#define NAME(before, after) before##half##after
#define FORMAT Half
#define ONE half
#define TWO half2
#include "float16_functions.h"

#define NAME(before, after) before##bfloat16##after
#define FORMAT Bfloat16
#define ONE nv_bfloat16
#define TWO nv_bfloat162
#include "float16_functions.h"

#if defined(__CUDACC__) && !defined(ON_HOST)
template <class Format, Group group> __global__ void kernel(Bits *results) {
  const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
  Format::template run<group>(index, {results + index, nullptr});
}

template <class Format, Group group> void fill(Bits *results) {
  Bits *on_device;
  cudaMalloc(&on_device, MOST_RESULTS * VALUES * sizeof(Bits));
  kernel<Format, group><<<VALUES / 256, 256>>>(on_device);
  cudaMemcpy(results, on_device, MOST_RESULTS * VALUES * sizeof(Bits), cudaMemcpyDeviceToHost);
  cudaFree(on_device);
}
#else
template <class Format, Group group> void fill(Bits *results) {
  for (unsigned index = 0; index < VALUES; index++) Format::template run<group>(index, {results + index, nullptr});
}
#endif

Bits results[MOST_RESULTS * VALUES];

template <class Format, Group group> void print(const char *format) {
  const char *names[MOST_RESULTS + 1] = {};
  Format::template run<group>(0, {results, names});
  fill<Format, group>(results);
  for (unsigned row = 0; names[row]; row++) {
    Bits hash = 0;
    for (unsigned index = 0; index < VALUES; index++)
      hash = (hash ^ hash >> 32 ^ results[row * VALUES + index]) * 1000003;
    printf("%016llx %s %s\n", hash, format, names[row]);
  }
}

template <class Format> void print_groups(const char *format) {
  print<Format, Group::arithmetic>(format);
  print<Format, Group::comparisons>(format);
  print<Format, Group::from_float16>(format);
  print<Format, Group::to_float16>(format);
  print<Format, Group::mathematics>(format);
}

int main() {
  print_groups<Half>("half");
  print_groups<Bfloat16>("bfloat16");
}
