// A stub pops the configuration and passes the address of each argument. It names itself by its handle in HIP.
// GOLDEN hip-cir: -cc1 -x hip -fhip-new-launch-api -emit-cir
// GOLDEN hip-llvm: -cc1 -x hip -fhip-new-launch-api -emit-llvm
// GOLDEN cuda-cir: -cc1 -x cuda -target-sdk-version=12.3 -emit-cir
// GOLDEN legacy: -cc1 -x cuda -target-sdk-version=8.0 -emit-cir
// KEEP: shade
#include "../Inputs/runtime.h"

struct Palette {
  float colours[8];
};

__global__ void shade(char level, double gain, Palette palette) {}
