// Each instance of a kernel template is a kernel of its own, with its own stub and handle.
#include <hip/hip_runtime.h>
#include <stdio.h>

template <class T, int Factor> __global__ void scale(T *values) { values[threadIdx.x] *= Factor; }

template <int Factor, class T> T scaled(T value) {
  T *on_device;
  hipMalloc(&on_device, sizeof(T));
  hipMemcpy(on_device, &value, sizeof(T), hipMemcpyHostToDevice);

  // HIP's older spelling of scale<T, Factor><<<1, 1>>>(on_device).
  hipLaunchKernelGGL(HIP_KERNEL_NAME(scale<T, Factor>), dim3(1), dim3(1), 0, 0, on_device);

  hipMemcpy(&value, on_device, sizeof(T), hipMemcpyDeviceToHost);
  hipFree(on_device);
  return value;
}

int main() {
  printf("%d and %g\n", scaled<2>(21), scaled<3>(0.5));

  void (*twice)(int *) = scale<int, 2>;
  void (*thrice)(int *) = scale<int, 3>;
  printf("their addresses %s\n", twice == thrice ? "are equal" : "differ");
}
