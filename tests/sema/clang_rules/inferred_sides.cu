// An implicit constructor runs where those of its parts do.
// FLAGS: -cc1 
#include "../clang_cuda.h"
struct OnHost { OnHost(); };
struct OnDevice { __device__ OnDevice(); };
struct HoldsHost { OnHost part; };
struct HoldsBoth : OnHost { OnDevice part; };
void host() { HoldsHost fine; }
__device__ void device() { HoldsHost wrong; }  // error: no matching function for initialization of 'HoldsHost'
void neither() { HoldsBoth wrong; }  // error: deleted
