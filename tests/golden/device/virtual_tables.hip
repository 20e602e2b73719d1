// Virtual tables and VTTs lie in global memory, and a pure virtual function traps.
// GOLDEN amd-cir: -cc1 -triple amdgcn-amd-amdhsa -target-cpu gfx90a -x hip -fcuda-is-device -emit-cir
// KEEP: _ZTV5Shape _ZTT6Square _ZN6SquareC2Ev __cxa_pure_virtual
#include "../Inputs/runtime.h"

struct Shape {
  __device__ virtual int area() = 0;
};
struct Square : virtual Shape {
  __device__ Square();
  __device__ int area() override { return 4; }
};
__device__ Square::Square() {}
