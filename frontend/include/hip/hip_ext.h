// AMD's launch that also records an event before and after its kernel.
#pragma once

#include <hip/hip_runtime.h>

// It allows a launch to overtake those before it in its stream, so keeping their order is right too.
#define hipExtAnyOrderLaunch 0x01

#ifdef __HIP__
template <class... Arguments, class Kernel = void (*)(Arguments...)>
void hipExtLaunchKernelGGL(Kernel kernel, const dim3 &grid, const dim3 &block, unsigned int shared_bytes,
                           hipStream_t stream, hipEvent_t start, hipEvent_t stop, unsigned int /* flags */,
                           Arguments... arguments) {
  if (start) (void)hipEventRecord(start, stream);
  kernel<<<grid, block, shared_bytes, stream>>>(arguments...);
  if (stop) (void)hipEventRecord(stop, stream);
}
#endif
