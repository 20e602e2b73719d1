// The host's shadows of device variables, and which of them are registered.
#include "runtime.h"

__device__ int counter = 7;
__constant__ float weights[9] = {1, 2};
__device__ double *buffer;
__shared__ int tile[16];
extern __device__ int elsewhere;
static __device__ short local_and_used;
static __device__ short local_and_unused;
alignas(64) __device__ char aligned;
template <class T> __device__ T per_type;

namespace settings {
__constant__ long limit;
}

void consume(const void *);

void mention() {
  consume(&elsewhere);
  consume(&local_and_used);
  consume(&per_type<float>);
}

#ifdef __HIP__
__managed__ int progress = 3;
int read_progress() { return progress; }
#endif
