// A module with each kind of symbol, as source text. Its kernels print "total 2016".
#pragma once

static const char *const kernels =
    "struct __align__(16) Pair { double low; char high; };\n"
    "__constant__ int weights[4] = {1, 2, 3, 4};\n"
    "__device__ int launches;\n"
    "__managed__ long total = 7;\n"
    "struct Shape { __device__ virtual int sides() { return 0; } };\n"
    "struct Square : Shape { __device__ int sides() override { return 4; } };\n"
    "extern \"C\" __global__ void mix(char small, double *out, Pair pair, short last) {\n"
    "  Shape *shape = last ? new Square : new Shape;\n"
    "  __int128 wide = ((__int128)last << 70) / weights[3];\n"
    "  *out = small + pair.low + pair.high + shape->sides() + int(wide >> 70) + exp2(pair.low + 0.5) + total;\n"
    "  delete shape;\n"
    "  launches++;\n"
    "}\n"
    "extern \"C\" __global__ void __launch_bounds__(128) sum() {\n"
    "  extern __shared__ int cells[];\n"
    "  __shared__ int count;\n"
    "  cells[threadIdx.x] = threadIdx.x, count = blockDim.x;\n"
    "  __syncthreads();\n"
    "  if (threadIdx.x) return;\n"
    "  total = 0;\n"
    "  for (int i = 0; i < count; i++) total += cells[i];\n"
    "  printf(\"total %ld\\n\", total);\n"
    "}\n";

struct __attribute__((aligned(16))) Pair {
  double low;
  char high;
};

// The arguments of `mix`, packed.
struct Mixed {
  char small;
  double *out;
  struct Pair pair;
  short last;
};
