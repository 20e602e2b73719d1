// In a constant initialiser a kernel's address is its handle in HIP, and its stub in CUDA.
// GOLDEN hip-cir: -cc1 -x hip -fhip-new-launch-api -emit-cir
// GOLDEN hip-llvm: -cc1 -x hip -fhip-new-launch-api -emit-llvm
// GOLDEN cuda-cir: -cc1 -x cuda -target-sdk-version=12.3 -emit-cir
// GOLDEN cuda-llvm: -cc1 -x cuda -target-sdk-version=12.3 -emit-llvm
// KEEP: steps entry bound chosen *remembered
#include "../Inputs/runtime.h"

using Step = void (*)(float *);

__global__ void blur(float *image);
template <int Radius> __global__ void erode(float *image) {}

Step steps[] = {blur, &erode<2>, nullptr};

struct Entry {
  int priority;
  const void *kernel;
} entry = {3, reinterpret_cast<const void *>(blur)};

void (&bound)(float *) = blur;

template <Step Kernel> Step chosen = Kernel;
template Step chosen<erode<5>>;

Step recall() {
  static Step remembered = blur;
  return remembered;
}
