// A loop constructs an array. A reference to a static object is a constant. `__func__` names its literal.
// GOLDEN nvidia-cir: -cc1 -triple nvptx64-nvidia-cuda -fcuda-is-device -emit-cir
// KEEP: build __func__*
#include "../Inputs/runtime.h"

struct Cell {
  __device__ Cell();
};
__device__ const char *last;

__device__ void build() {
  Cell cells[4];
  const char *&name = last;
  name = __func__;
}
