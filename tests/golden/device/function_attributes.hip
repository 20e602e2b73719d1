// What attributes and the flags of -cc1 tell LLVM about a function. Without LLVM's passes, -O2 keeps the stack slot.
// GOLDEN amd-cir: -cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -emit-cir
// GOLDEN amd-llvm: -cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -O2 -disable-llvm-passes -mframe-pointer=all -fdenormal-fp-math-f32=preserve-sign -emit-llvm
// KEEP: newer other_name
#include "../Inputs/runtime.h"

extern "C" __device__ __attribute__((target("dot7-insts"))) int newer(int n) { return n; }
extern "C" __device__ int other_name(int) __attribute__((alias("newer")));
