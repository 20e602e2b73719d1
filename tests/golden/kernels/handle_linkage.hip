// A handle has the linkage, the comdat and the visibility of its stub. One that is only declared has no value.
// GOLDEN cir: -cc1 -x hip -fhip-new-launch-api -emit-cir
// GOLDEN llvm: -cc1 -x hip -fhip-new-launch-api -emit-llvm
// GOLDEN pie: -cc1 -x hip -fhip-new-launch-api -emit-llvm -mrelocation-model pic -pic-level 2 -pic-is-pie
// KEEP: _Z5plainv unmangled _ZL5localv _Z8implicitIiEvv _Z8instance* _Z9concealedv _Z9elsewherev
#include "../Inputs/runtime.h"

__global__ void plain() {}
extern "C" __global__ void unmangled() {}
static __global__ void local() {}
template <class T> __global__ void implicit() {}
template <class T> __global__ void instance() {}
template __global__ void instance<int>();
extern template __global__ void instance<char>();
__attribute__((visibility("hidden"))) __global__ void concealed() {}
__global__ void elsewhere();

void (*used[])() = {local, implicit<int>, instance<char>, elsewhere};
