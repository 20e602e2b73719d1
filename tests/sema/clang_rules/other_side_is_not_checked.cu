// The host's compilation leaves the device's uses of variables and methods alone, but not its calls.
// FLAGS: -cc1 
#include "../clang_cuda.h"
int host_counter;
int on_host();
struct Log { void add(); };
__device__ int reads(Log &log) {
  log.add();
  return host_counter;
}
__device__ int calls() { return on_host(); }  // error: no matching function for call to 'on_host'

struct Cell { __device__ void clear(); };
void clears(Cell &cell) { cell.clear(); }  // error: reference to __device__ function 'Cell::clear' in __host__ function

struct Seed { __host__ __device__ Seed(int); };
inline void never_called() { static __device__ Seed seed(1); }  // error: dynamic initialization is not supported
