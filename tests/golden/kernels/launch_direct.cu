// A launch that names its kernel calls the stub. Its arguments are evaluated only if the push succeeds.
// GOLDEN hip-cir: -cc1 -x hip -fhip-new-launch-api -emit-cir
// GOLDEN cuda-cir: -cc1 -x cuda -target-sdk-version=12.3 -emit-cir
// KEEP: by_name by_reference_parameter
#include "../Inputs/runtime.h"

__global__ void sharpen(int passes);
int count_passes();

void by_name(dim3 grid, Stream *stream) { sharpen<<<grid, grid, 64, stream>>>(count_passes()); }

template <void (&Kernel)(int)> void by_reference_parameter(dim3 grid) { Kernel<<<grid, grid>>>(1); }
template void by_reference_parameter<sharpen>(dim3);
